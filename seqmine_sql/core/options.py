"""The options of a mining run, checked before any work starts. docs/options.md says what they mean."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from datetime import timedelta
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

from seqmine_sql.core.durations import parse_duration
from seqmine_sql.errors import InputError

ALGORITHMS = ("gsp", "apriori-all", "apriori-some", "dynamic-some")
KEEPS = ("all", "closed", "maximal")
DURATIONS = ("min_gap", "max_gap", "window_size", "max_span")
ITEM_FILTERS = ("starts_with", "ends_with", "contains")
MOST_CONTAINS = 61  # each takes a bit of a pattern's marks
MAX_PATTERNS = 5_000_000
UNLIMITED = 2**31 - 1

Duration = timedelta | Decimal | float | str


@dataclass(frozen=True)
class Pass:
    """One pass of an algorithm. k counts items for GSP and steps for the others."""

    k: int
    candidates: int
    large: int | None  # None if the length was skipped
    seconds: float
    counted: bool = True
    phase: str = "forward"


@dataclass
class Constraints:
    """When a sequence contains a pattern."""

    min_gap: Duration | None = None
    max_gap: Duration | None = None
    window_size: Duration | None = None
    max_span: Duration | None = None
    adjacent: bool = False
    taxonomy: Any = None
    taxonomy_levels: Sequence[str] | None = None

    def __post_init__(self) -> None:
        for name in DURATIONS:
            if getattr(self, name) is not None:
                setattr(self, name, parse_duration(getattr(self, name), name))
        if not isinstance(_scalar(self.adjacent), Real) or self.adjacent not in (True, False):
            raise InputError(f"adjacent is {self.adjacent!r}, but must be True or False.")
        self.adjacent = bool(self.adjacent)
        if self.adjacent and self.window_size:
            raise InputError("adjacent cannot be used with window_size, where a step is not one transaction.")
        if self.taxonomy_levels is not None:
            self.taxonomy_levels = _listed(self.taxonomy_levels)
            if self.taxonomy is None:
                raise InputError("taxonomy_levels needs taxonomy, the table that has those columns.")
            if len(self.taxonomy_levels) < 2:
                raise InputError("taxonomy_levels needs the item's column and at least one above it.")

    @property
    def contiguous(self) -> bool:
        """Whether only contiguous subsequences inherit a pattern's support."""
        return self.max_gap is not None or bool(self.adjacent)

    def given(self) -> list[str]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return [name for name, value in values.items() if value is not None and value is not False]


@dataclass
class Mining:
    """Which patterns to find, and how."""

    min_support: float | str | None = None
    min_count: int | None = None
    top_k: int | None = None
    algorithm: str = "gsp"
    keep: str | None = None
    stride: int | None = None
    next_length: Callable[[int, float], int] | None = None
    min_interest: float | None = None
    min_steps: int = 1
    max_steps: int | None = None
    max_items: int | None = None
    starts_with: Sequence[Any] = ()
    ends_with: Sequence[Any] = ()
    contains: Sequence[Any] = ()
    max_patterns: int = MAX_PATTERNS
    on_pass: Callable[[Pass], None] | None = None

    def __post_init__(self) -> None:
        for name in ("min_count", "top_k", "stride", "min_steps", "max_steps", "max_items", "max_patterns"):
            if (value := getattr(self, name)) is not None:
                if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
                    raise InputError(f"{name} is {value!r}, but must be a whole number of at least 1.")
                setattr(self, name, min(int(value), UNLIMITED))
        for name in ITEM_FILTERS:
            setattr(self, name, _listed(getattr(self, name)))
            if any(item is None for item in getattr(self, name)):
                raise InputError(f"{name} holds a null, which is no item.")
            for item in getattr(self, name):
                if isinstance(item, str) and re.search(r"[\ud800-\udfff]", item):
                    raise InputError(f"{name} has {item!r}, which is not UTF-8 text.")
        for name in ("next_length", "on_pass"):
            if (value := getattr(self, name)) is not None and not callable(value):
                raise InputError(f"{name} is {value!r}, but must be a function.")
        if len(self.contains) > MOST_CONTAINS:
            raise InputError(f"contains has {len(self.contains)} items, but can take {MOST_CONTAINS}.")
        for name in ("max_steps", "max_items"):
            if self.min_steps > (getattr(self, name) or UNLIMITED):
                raise InputError(f"min_steps is {self.min_steps}, more than {name}: no pattern could pass.")
        if self.min_interest is not None and not 0 <= _number(self.min_interest, "min_interest") < 1e6:
            raise InputError(f"min_interest is {self.min_interest!r}, but must be from 0 to a million.")
        self._check_algorithm()
        self._check_threshold()

    def check(self, constraints: Constraints) -> None:
        if self.algorithm != "gsp" and constraints.given():
            raise InputError(f"{self.algorithm} does not take {', '.join(constraints.given())}. Use gsp.")
        if self.min_interest is not None and constraints.taxonomy is None:
            raise InputError("min_interest needs a taxonomy.")

    @property
    def marked(self) -> bool:
        return any(getattr(self, name) for name in ITEM_FILTERS)

    @property
    def filtered(self) -> bool:
        """Whether a large pattern that was mined can fail to reach the answer."""
        return self.marked or self.min_steps > 1 or self.min_interest is not None

    def _check_algorithm(self) -> None:
        _one_of(self.algorithm, ALGORITHMS, "algorithm")
        if self.keep is None:
            self.keep = "all" if self.algorithm == "gsp" else "maximal"
        _one_of(self.keep, KEEPS, "keep")
        if self.algorithm.endswith("-some") and self.keep != "maximal":
            raise InputError(f"{self.algorithm} finds only maximal patterns. For keep={self.keep}, use gsp.")
        for name, owner in (("stride", "dynamic-some"), ("next_length", "apriori-some")):
            if getattr(self, name) is not None and self.algorithm != owner:
                raise InputError(f"{name} belongs to the algorithm {owner}, not to {self.algorithm}.")

    def _check_threshold(self) -> None:
        if self.min_support is not None:
            given = self.min_support
            self.min_support = _number(given, "min_support")
            if not 0 < self.min_support <= 1:
                raise InputError(
                    f"min_support is {given!r}, but must be a fraction in (0, 1], such as 0.01 or 1%. "
                    "For a number of sequences, give min_count."
                )
            if self.min_count is not None:
                raise InputError("Give min_support or min_count, not both.")
        elif self.min_count is None:
            if self.top_k is None:
                raise InputError("Give min_support (such as 0.01), min_count or top_k.")
            if self.keep == "maximal":
                raise InputError(
                    "Which patterns are maximal depends on the threshold, so top_k cannot choose it. "
                    "Add min_support or min_count, or set keep to all or closed."
                )


def _one_of(value: str, choices: Sequence[str], name: str) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} is {value!r}, but must be one of {', '.join(choices)}.")


def _scalar(value: Any) -> Any:
    """Python's own value for a NumPy bool, or for what an array of no dimensions holds."""
    if getattr(value, "ndim", None) != 0:
        return value
    return bool(value) if value.dtype.kind == "b" else value[()] if hasattr(value, "__iter__") else value


def _listed(value: Any) -> list[Any]:
    value = value if isinstance(value, str | bytes) else _scalar(value)
    single = isinstance(value, str | bytes | bytearray) or not isinstance(value, Iterable)
    return [value] if single else list(value)


def _number(value: object, name: str) -> float:
    """A number, or text such as "0.01" or "1%"."""
    try:
        if isinstance(value, str) and value.strip().endswith("%"):
            return float(Decimal(value.strip()[:-1]) / 100)
        if isinstance(value, Real | Decimal | str) and not isinstance(value, bool):
            number = float(value)
            if math.isfinite(number):
                return number
    except ArithmeticError, ValueError:
        pass
    raise InputError(f"{name} is {value!r}, which is not a number.")
