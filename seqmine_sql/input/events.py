"""Any source as rows of (id, time, item). The same on every engine."""

import re
import warnings
from dataclasses import dataclass, replace
from typing import Any

from seqmine_sql.core.keywords import Options
from seqmine_sql.core.options import Opening
from seqmine_sql.core.quoting import identifier, literal
from seqmine_sql.engines.base import input_errors
from seqmine_sql.errors import SkippedRowsWarning
from seqmine_sql.input.relation import Relation, Wanted, described
from seqmine_sql.input.tables import open_source
from seqmine_sql.input.times import with_time
from seqmine_sql.input.warehouse import brought, is_local
from seqmine_sql.runtime.run import Run

_STILL_COUNTS = "no event, but the id counts as a sequence"
_SKIPPED = frozendict(id="skipped", time=_STILL_COUNTS, item=_STILL_COUNTS)


@dataclass(frozen=True)
class EventColumns:
    """By their own names."""

    ids: list[str]
    times: list[str]
    item: str
    cohort: str | None


def read_events(
    run: Run, source: Any, options: Options, *, cohort_col: str | None = None, measured: bool = False
) -> Relation:
    """Rows of (id, time, item), one item a row. Rows with NULLs stay, and are warned of.

    Later time columns are `tie1` and so on, and any `cohort` comes last.
    """
    reading = options.only(Opening)
    if is_local(run, source, reading):
        return brought(
            run, lambda local: read_events(local, source, options, cohort_col=cohort_col, measured=measured)
        )
    wanted = {
        "id_col": options.id_col,
        "time_col": options.time_col,
        "item_col": [options.item_col],
        "cohort_col": [] if cohort_col is None else [cohort_col],
    }
    expected = [name for names in wanted.values() for name in names]
    table, kind = open_source(run, source, reading, Wanted(expected, only=True))
    ids, times, (item,), cohort = table.find(run, wanted).values()
    columns = EventColumns(
        list(dict.fromkeys(ids)), list(dict.fromkeys(times)), item, next(iter(cohort), None)
    )
    names, sql = list(dict.fromkeys([*ids, *times, item, *cohort])), run.macros("input/events.sql")

    if options.null_value:
        table = table.but(sql.present(table, names, False), names)
    untyped = table.columns[times[0]] in ("VARCHAR", '"NULL"')
    for time in columns.times:
        table = with_time(run, table, time, options.time_format if time == times[0] else None)
    item_type, numeric = table.columns[item], table.is_numeric(times[0])
    timed = run.variables["on"]["measured"]
    a_time = f"select 1 from {table.sql} as source where {identifier(times[0])} is not null limit 1"
    any_duration = timed and untyped and numeric and not run.engine.fetch(a_time)  # no time says which kind
    types = map(literal, [table.columns[times[0]], item_type, None if any_duration else numeric])
    table.refuse(run.evaluate(f"select {run.macros('input/survey.sql').type_fault(*types)}")[0][0])

    form = "separated" if options.item_separator else "list" if item_type.endswith("]") else None
    rows = sql.rows(table.sql, columns)
    measured = numeric and options.time_format is None and (measured or timed)
    if kind != "spmf" or measured or options.null_value:  # SPMF has no gaps but its empty sequences
        as_text = kind in ("csv", "json")
        doubted = [
            id for id in ids if table.columns[id] == "VARCHAR" and as_text and "" not in options.null_value
        ]
        may_be_list = not form and (
            (as_text and item_type == "VARCHAR") or item in table.json or item_type == "JSON"
        )
        present = sql.present(table, names, True)
        survey = sql.counted(sql.rows(present, columns, doubted), form, may_be_list, measured)
        with input_errors("Cannot read the source"):
            ((fault, lists, *missing),) = run.engine.fetch(
                f"select fault, lists, no_id, no_time, no_item from ({survey}) as survey"
            )
        table.refuse(fault, id=ids, item=[item])
        form = "text" if lists else form
        if any(missing) or cohort:  # otherwise no later scan need look for blanks
            rows = sql.rows(present, columns)
        if kind != "spmf":
            _warn(missing)

    if form:
        kept = ["id", "time", *(f"tie{n}" for n in range(1, len(columns.times))), *["cohort"] * len(cohort)]
        rows = sql.unnested(rows, kept, form, form == "text" or bool(re.match(r"VARCHAR", item_type)))
    events = described(run, rows)
    if len(columns.ids) > 1 and events.columns["id"] == "JSON":
        return replace(events, id_fields={name: table.columns[name] for name in columns.ids})
    return events


def _warn(missing: list[int]) -> None:
    for count, (lacks, effect) in zip(missing, _SKIPPED.items(), strict=True):
        if count:
            rows = "1 row has" if count == 1 else f"{count:,} rows have"
            warnings.warn(f"{rows} no {lacks}: {effect}.", SkippedRowsWarning, stacklevel=2)
