"""Any source as rows of (id, time, item), or as a list of patterns. The same on every engine."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from seqmine_sql.core.text import shortened
from seqmine_sql.engines.base import input_errors
from seqmine_sql.errors import InputError, SkippedRowsWarning
from seqmine_sql.input.relation import Reading, Relation, Wanted, described, stored
from seqmine_sql.input.tables import open_source, read_table
from seqmine_sql.input.times import can_be_infinite, check_finite, typed_time
from seqmine_sql.input.warehouse import brought, is_local
from seqmine_sql.runtime.run import Run

_TOTALS = [
    spell(word)
    for word in ("total", "totals", "grand total", "sum")
    for spell in (str.lower, str.upper, str.title)
]


@dataclass(frozen=True)
class EventColumns:
    id_col: str | Sequence[str] = "id"
    time_col: str = "time"
    item_col: str = "item"
    item_separator: str | None = None


def read_events(
    run: Run, source: Any, columns: EventColumns, reading: Reading, *, cohort_col: str | None = None
) -> Relation:
    """Rows of (id, time, item[, cohort]), one item a row. Rows with NULLs stay, and are warned of."""
    if is_local(run, source, reading):
        return brought(run, lambda local: read_events(local, source, columns, reading, cohort_col=cohort_col))
    id_cols: list[Any] = (
        list(columns.id_col) if isinstance(columns.id_col, list | tuple) else [columns.id_col]
    )
    if not id_cols:
        raise InputError("id_col is empty. Name at least one column.")
    expected = [*id_cols, columns.time_col, columns.item_col, *([] if cohort_col is None else [cohort_col])]
    table, kind = open_source(run, source, reading, Wanted(expected, only=True))
    ids = list(dict.fromkeys(table.name(name, "id_col") for name in id_cols))
    time = table.name(columns.time_col, "time_col")
    item = table.name(columns.item_col, "item_col")
    cohort = None if cohort_col is None else table.name(cohort_col, "cohort_col")
    parts = {
        "ids": ids,
        "time": time,
        "item": item,
        "separator": columns.item_separator,
        "basket": _basket_of(table.columns[item], item, columns.item_separator),
    }

    table = typed_time(run, table, time, reading)
    if kind != "spmf":  # which has no gaps but its empty sequences
        _check_rows(run, table, parts)
    events = described(run, run.script("input/events.sql", table=table, cohort=cohort, **parts))
    if len(ids) > 1 and events.columns["id"] == "JSON":
        return replace(events, id_fields={name: table.columns[name] for name in ids})
    return events


def _basket_of(kind: str, item: str, separator: str | None) -> str | None:
    """The type of the items, if a cell holds several."""
    inner = re.sub(r"\[\d*\]$", "", kind)
    if inner.endswith("]"):
        raise InputError(f"The item column {item!r} is a {kind}, but must hold items or lists of items.")
    if separator is None:
        return inner if inner != kind else None
    if not isinstance(separator, str) or not separator:
        raise InputError(f"item_separator is {separator!r}, but must be some text, such as ','.")
    if kind != "VARCHAR":
        raise InputError(f"item_separator splits text, but the item column {item!r} is of type {kind}.")
    return kind


def _check_rows(run: Run, table: Relation, parts: dict[str, Any]) -> None:
    """The one scan that a clean table costs."""
    first_id, time = parts["ids"][0], parts["time"]
    select = run.script(
        "input/check.sql",
        table=table,
        infinite=can_be_infinite(run, table.columns[time]),
        totals=_TOTALS if table.origin and table.columns[first_id] == "VARCHAR" else None,
        **parts,
    )
    with input_errors("Cannot read the source"):
        no_id, no_time, no_item, infinite, n_totals, total = run.engine.fetch(select)[0]
    if infinite:
        check_finite(run, table, time)
    if n_totals == 1 and table.origin and (place := table.origin.find(first_id, total)) and place.is_last:
        raise InputError(f"The row {total!r} on {place.line} is a totals row, not a sequence. Remove it.")

    still_counts = "no event, but the id counts as a sequence"
    for count, lacks, effect in (
        (no_id, "id", "skipped"),
        (no_time, "time", still_counts),
        (no_item, "item", still_counts),
    ):
        if count:
            rows = "1 row has" if count == 1 else f"{count:,} rows have"
            warnings.warn(f"{rows} no {lacks}: {effect}.", SkippedRowsWarning, stacklevel=2)


def read_patterns(run: Run, source: Any, reading: Reading) -> Relation:
    """Rows of (pattern), each a list of lists. JSON text, as in our CSV output, gives items of text."""
    if is_local(run, source, reading):
        return brought(run, lambda local: read_patterns(local, source, reading))
    table = read_table(run, source, reading, expected=["pattern"], only=True)
    name = table.name("pattern", "patterns")
    kind = table.columns[name]
    # The type of a Postgres array does not say how many dimensions it has.
    is_text = kind in ("VARCHAR", "JSON") or (run.engine.name == "postgres" and kind.endswith("]"))
    if is_text:
        for (value,) in run.engine.fetch(run.script("input/pattern_misfit.sql", table=table, name=name)):
            raise InputError(
                f'The pattern {table.cite(name, value)} is not JSON such as [["a"], ["b", "c"]].'
            )
    elif not re.search(r"[^\]](\[\d*\]){2}$", kind):
        raise InputError(
            f"The pattern column is of type {shortened(kind)}, but must hold lists of lists of items."
        )
    patterns = run.script("input/patterns.sql", table=table, name=name, is_text=is_text)
    if is_text and run.engine.name == "postgres":  # which finds bad JSON only as it reads it
        with input_errors("A pattern is not JSON"):
            return stored(run, f"select * from {patterns} as patterns")
    return described(run, patterns)
