"""A column of Python values, made fit for DuckDB, which would round some, merge others and refuse NumPy's."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import chain
from typing import Any, NamedTuple

from seqmine_sql.core.text import listed
from seqmine_sql.errors import InputError

BASKETS = (list, tuple, set, frozenset)
_NONE = type(None)
_SAFE = {str, int, float, bool, bytes, date, _NONE}


class Column(NamedTuple):
    values: list[Any]
    cast: str | None = None  # the true type, if the values had to be written as text


class _Nanotime(datetime):
    """As pandas' Timestamp, which may not be installed."""

    nanosecond = 0


def exact(name: str, values: list[Any]) -> Column:
    """Values that differ stay apart, or are refused."""
    leaves, depth, kinds = _leaves(values)
    if not kinds <= _SAFE:
        values = list(map(plain, values))
        leaves, depth, kinds = _leaves(values)
    kinds -= {_NONE}
    if len(kinds) > 1 and any(issubclass(kind, str) for kind in kinds):
        # DuckDB would cast them to one type, and so merge 7 and "007".
        names = {"str" if issubclass(kind, str) else kind.__name__ for kind in kinds}
        if len(names) > 1:
            raise InputError(f"The column {name!r} mixes values of the types {listed(sorted(names))}.")
    found = None
    if any(issubclass(kind, datetime) for kind in kinds) and all(issubclass(kind, date) for kind in kinds):
        found = _times(name, [leaf for leaf in leaves if leaf is not None])
    elif kinds <= {int, float, Decimal} and (len(kinds) > 1 or Decimal in kinds):
        found = _numbers(name, [leaf for leaf in leaves if leaf is not None], float in kinds)
    return Column([_text(value) for value in values], found + "[]" * depth) if found else Column(values)


def plain(value: Any) -> Any:
    """Python's own value for NumPy's, and a list for any basket."""
    kind = type(value)
    if kind in _SAFE:
        return value
    if isinstance(value, BASKETS) or (kind.__name__ == "ndarray" and value.ndim):
        return list(map(plain, value))
    if kind.__name__ in ("NAType", "NaTType"):
        return None
    if kind.__module__ != "numpy" or not hasattr(value, "dtype") or value.dtype.kind == "m":
        return value
    if value.dtype.kind == "f":
        return float(str(value))  # as it prints: a float32's 0.1 is 0.1
    if value.dtype.kind == "M" and value.dtype.name.endswith("[ns]") and value.item() is not None:
        microseconds, nanosecond = divmod(value.item(), 1000)
        time = _Nanotime(1970, 1, 1) + timedelta(microseconds=microseconds)
        time.nanosecond = nanosecond
        return time
    return value.item()


def _leaves(values: list[Any]) -> tuple[list[Any], int, set[type]]:
    """The values within any lists, how deep they lie, and their types."""
    depth = 0
    while list in (kinds := set(map(type, values))):
        cells: Iterable[Any] = (value if type(value) is list else (value,) for value in values)
        values, depth = list(chain.from_iterable(cells)), depth + 1
    return values, depth, kinds


def _times(name: str, times: list[Any]) -> str | None:
    zoned = {getattr(time, "tzinfo", None) is not None: time for time in times}
    if len(zoned) > 1:
        raise InputError(
            f"In the column {name!r}, {zoned[True]} has a time zone but {zoned[False]} has none, "
            "so they cannot be put in order. Give all of them one, or none."
        )
    if not any(getattr(time, "nanosecond", 0) for time in times):
        return None
    return "timestamptz_ns" if True in zoned else "timestamp_ns"


def _numbers(name: str, numbers: list[Any], has_floats: bool) -> str | None:
    """A float counts as the decimal that it prints as."""
    decimals = [Decimal(str(number)) for number in numbers]
    finite = [number for number in decimals if number.is_finite()]
    whole = max((max(number.adjusted() + 1, 1) for number in finite), default=1)
    scale = max((max(-int(number.as_tuple().exponent), 0) for number in finite), default=0)
    fits = len(finite) == len(decimals) and whole + scale <= 38
    if has_floats or not fits:
        rounded = next((number for number in finite if Decimal(repr(float(number))) != number), None)
        if rounded is None:
            return "double"
        if not fits:
            raise InputError(
                f"The column {name!r} holds {rounded}, which a float would round, among numbers that "
                "no decimal of 38 digits holds. Give them one type, with None for a missing value."
            )
    return f"decimal({whole + scale}, {scale})"


def _text(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_text, value))
    if isinstance(value, datetime):
        text = datetime.isoformat(value, timespec="microseconds")
        return f"{text[:26]}{getattr(value, 'nanosecond', 0):03}{text[26:]}"
    if isinstance(value, Decimal):
        return f"{value:f}"
    return None if value is None else str(value)
