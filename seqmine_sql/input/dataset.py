"""Readies a run's input: the source, its clock, the time constraints and the taxonomy."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal
from functools import partial
from typing import Any

import duckdb

from seqmine_sql.core.keywords import pick
from seqmine_sql.core.options import DURATIONS, Constraints
from seqmine_sql.core.quoting import as_text, literal
from seqmine_sql.core.templates import exports
from seqmine_sql.core.types import INTEGER
from seqmine_sql.errors import InputError
from seqmine_sql.input import EventColumns, Reading, read_events, read_table
from seqmine_sql.runtime.run import Run


@dataclass(frozen=True)
class Dataset:
    """`t.source` has rows of (id, time, item); under a taxonomy there are `t.edges` and `t.ancestors` too."""

    constraints: Constraints
    time_type: str
    item_type: str

    def variables(self) -> dict[str, Any]:
        """What scripts know of it: SQL for the options in `o`, and conditions in `on`."""
        limits = self.constraints
        # A min_gap or window of zero is the same as none.
        neutral = [name for name in ("min_gap", "window_size") if not getattr(limits, name)]
        o = {name: self._on_clock(name, name in neutral) for name in DURATIONS}
        o |= {"adjacent": literal(bool(limits.adjacent)), "contiguous": literal(limits.contiguous)}
        span = limits.max_span is not None
        slots = span or bool(limits.window_size)
        return {
            "clock_of": partial(exports("input/clock.sql").clock, kind=self.time_kind),
            "item_order": str,
            "option": {
                **o,
                "adjacent": literal(bool(limits.adjacent)),
                "contiguous": literal(limits.contiguous),
            },
            "on": {
                "taxonomy": limits.taxonomy is not None,
                "span": span,
                "contiguous": limits.contiguous,
                "gaps_only": limits.contiguous and not span,
                "slots": slots,
                "timed": slots or limits.contiguous or bool(limits.min_gap),
            },
        }

    @property
    def time_kind(self) -> str:
        kinds: dict[str, str] = exports("input/clock.sql").KINDS
        return next(kind for kind, types in kinds.items() if re.fullmatch(types, self.time_type))

    def items(self, values: Sequence[Any], option: str) -> list[str]:
        """SQL for items that the user named, in the item column's type."""
        texts = [literal(self._text(value, option)) for value in values]
        if texts and self.item_type != "VARCHAR":
            survives = exports("input/wanted.sql").survives("text", f"try_cast(text as {self.item_type})")
            with duckdb.connect() as scratch:
                lost = scratch.sql(f"from unnest([{', '.join(texts)}]) as given(text) where not {survives}")
                for (text,) in lost.fetchall():
                    raise InputError(f"{option} has {text!r}, but the items are of type {self.item_type}.")
        return [f"cast({text} as {self.item_type})" for text in texts]

    def _text(self, value: Any, option: str) -> str:
        if isinstance(value, bytes | bytearray) and self.item_type != "BLOB":
            raise InputError(f"{option} has {value!r}, but the items are of type {self.item_type}.")
        # A taxonomy may have turned the item 1.0 into 1.
        whole = self.constraints.taxonomy is not None and isinstance(value, float | Decimal)
        if whole and math.isfinite(value) and value == int(value):
            return str(int(value))
        return as_text(value)

    def _on_clock(self, name: str, neutral: bool) -> str:
        value = getattr(self.constraints, name)
        numeric = self.time_kind in ("number", "float")
        if isinstance(value, timedelta) and numeric:
            raise InputError(f"{name} is an interval, but the times are numbers ({self.time_type}).")
        if isinstance(value, Decimal) and not numeric:
            raise InputError(
                f"{name} is the number {value}, but the times are of type {self.time_type}. "
                f"Give it a unit, as in '{value} days'."
            )
        if isinstance(value, timedelta):
            value = Decimal(value // timedelta(microseconds=1))
        if value and (value >= 10**19 or len(f"{value:f}".partition(".")[2].rstrip("0")) > 18):
            raise InputError(f"{name} does not fit in 19 digits before the point and 18 after it.")
        text = "null" if value is None or neutral else f"'{value:f}'"
        return f"cast({text} as {exports('input/clock.sql').CLOCK})"


def load(run: Run, source: Any, options: Mapping[str, Any], *, cohort_col: str | None = None) -> Dataset:
    constraints, reading = pick(Constraints, options), pick(Reading, options)
    events = read_events(run, source, pick(EventColumns, options), reading, cohort_col=cohort_col)
    run.t["source"] = events.sql
    dataset = Dataset(constraints, events.columns["time"], events.columns["item"])
    if constraints.taxonomy is not None:
        item_type = _load_taxonomy(run, dataset, list(events.columns), Reading(encoding=reading.encoding))
        dataset = replace(dataset, item_type=item_type)
    run.variables.update(dataset.variables(), item_type=dataset.item_type, id_fields=events.id_fields)
    if run.variables["on"]["timed"] and re.match("DECIMAL|U?HUGE|UBIG|FLOAT|DOUBLE", dataset.time_type):
        for (time,) in run.engine.fetch(run.script("input/beyond_clock.sql")):
            raise InputError(f"The time {time} has over 19 digits, too many for a time constraint.")
    return dataset


def _load_taxonomy(run: Run, dataset: Dataset, columns: list[str], reading: Reading) -> str:
    """Returns the type that items and nodes share."""
    levels = dataset.constraints.taxonomy_levels
    names = list(levels or ("child", "parent"))
    table = read_table(run, dataset.constraints.taxonomy, reading, expected=names)
    found = [table.column(name, "taxonomy_levels" if levels else "taxonomy") for name in names]
    column_types = [table.columns[table.name(name, "taxonomy")] for name in names]
    # A column of nothing but nulls suits any type.
    types = {dataset.item_type, *(["VARCHAR"] if levels else column_types)} - {'"NULL"'} or {"VARCHAR"}
    item_kind, *kinds = (
        _number_kind(name) if len(types) > 1 or levels else "other"
        for name in (dataset.item_type, *column_types)
    )
    cells = [(run.t["source"], "item", item_kind)]
    cells += [(table.sql, found[n], kinds[n]) for n in range(1 if levels else 2)]
    spellers = []
    if len(types) == 1:
        node_type = next(iter(types))
    elif all(re.fullmatch(INTEGER, name) for name in types):
        node_type = "HUGEINT" if any(re.match("U?HUGE|UBIG", name) for name in types) else "BIGINT"
    elif all(re.fullmatch(INTEGER, name) or _number_kind(name) != "other" for name in types):
        node_type = run.value(str(exports("input/taxonomy/numbers.sql").shared_type(cells)))
    else:
        node_type = "VARCHAR"
    if node_type == "VARCHAR" and any(kind != "other" for _, _, kind in cells):
        spellers = [cell for cell in cells if cell[2] == "other"]

    run.t["taxonomy"] = table.sql
    run.script(
        "input/taxonomy/read.sql",
        node_type=node_type,
        item_kind=item_kind,
        kinds=kinds,
        spellers=spellers,
        columns=[f"taxonomy.{column}" for column in found],
        source_columns=[column for column in columns if column != "item"],
        by_levels=bool(levels),
    )
    if route := run.value(f"select route from {run.t['cycle']} as found"):
        raise InputError(
            f"The taxonomy has a cycle: {route}. "
            "If levels of a hierarchy share names, give its table with taxonomy_levels."
        )
    return node_type


def _number_kind(name: str) -> str:
    """As taxonomy/numbers.sql knows a type."""
    if name in ("FLOAT", "DOUBLE"):
        return "float"
    return "decimal" if re.fullmatch(r"DECIMAL(\(.*\))?", name) else "other"
