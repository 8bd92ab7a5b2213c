"""Sources on Postgres and Spark: what the engine holds stays there, and what is local is brought to it."""

import os
import re
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import Any

from seqmine_sql.core.keywords import Options
from seqmine_sql.core.paths import format_of, matching
from seqmine_sql.core.quoting import identifier
from seqmine_sql.engines.base import input_errors
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.engines.warehouse import OTHER, Warehouse
from seqmine_sql.errors import InputError
from seqmine_sql.input.relation import Relation, Wanted, described, folded, source_name, stored
from seqmine_sql.runtime.run import Run

# DuckDB's types that the others lack, and what holds their values there.
_PORTABLE = {
    r"\b(U?HUGEINT|UBIGINT)\b": "DECIMAL(38,0)",
    r"\bU(TINYINT|SMALLINT|INTEGER)\b": "BIGINT",
    r"\bTIMESTAMP_(S|MS|NS)\b": "TIMESTAMP",
    r"\bTIMESTAMPTZ_NS\b": "TIMESTAMP WITH TIME ZONE",
}


def is_local(run: Run, source: Any, reading: Options) -> bool:
    """Whether it is a file or a Python object that the run's engine cannot read by itself."""
    engine = run.engine
    if not isinstance(engine, Warehouse) or source is None or reading.query is not None:
        return False
    if engine.holds(source):
        return False
    if not isinstance(source, str) or source == "-" or reading.input_format is not None:
        return True
    # A name such as logs.json may be a table's.
    return "\0" not in source and (os.sep in source or bool(format_of(source) and matching(source)))


def brought(run: Run, read: Callable[[Run], Relation]) -> Relation:
    """What `read` gives on a local DuckDB, as a work table of the run's engine."""
    engine = run.engine
    assert isinstance(engine, Warehouse)
    here = DuckDB(engine.local())
    with closing(Run(here)) as local:
        local.variables |= {name: run.variables[name] for name in ("given", "option", "on")}
        table = read(local)
        engine.files_read += here.files_read
        cells = ", ".join(_portable(local, table, name) for name in table.columns)
        select = f"select {cells} from {table.sql} as source"
        name = source_name(run)
        run.make(name, lambda work_table: engine.upload(work_table, here, select))
        copy = described(run, run.t[name])
        if copy.columns.get("id") == "JSON":
            return replace(copy, id_fields=here.describe(f"select id.* from ({select})"))
    return copy


def _portable(local: Run, table: Relation, name: str) -> str:
    kind, column = table.columns[name], identifier(name)
    if kind in ("TIMESTAMP_NS", "TIMESTAMPTZ_NS") and local.value(
        f"select bool_or(epoch_ns({column}) % 1000 <> 0) from {table.sql} as source"
    ):
        raise InputError(
            f"The column {name!r} has nanoseconds, but only DuckDB keeps more than microseconds."
        )
    for theirs, ours in _PORTABLE.items():
        kind = re.sub(theirs, ours, kind)
    return f"cast({column} as {'VARCHAR' if kind in ('BLOB', 'JSON') else kind}) as {column}"


def read_inside(run: Run, engine: Warehouse, source: Any, query: str | None, wanted: Wanted) -> Relation:
    """The wanted columns, copied within the engine, so that every pass sees the same rows."""
    if isinstance(source, str) and source in engine.names:  # a work table
        return described(run, source)
    with input_errors("Cannot read the source" if query is None else "The query failed"):
        table = described(run, engine.open(source) if query is None else engine.open_query(query))
        if not set(map(folded, wanted.expected)) <= set(map(folded, table.columns)):
            return table  # for the error that lists its columns
        cells = [
            _readable(name, table.columns[name]) for name in replace(wanted, only=True).among(table.columns)
        ]
        copy = stored(run, f"select {', '.join(cells)} from {table.sql} as source")
    return replace(copy, json=[name for name, kind in table.columns.items() if kind == "JSON"])


def _readable(name: str, kind: str) -> str:
    """An enum, JSON or the like is read as its text."""
    column, as_text = identifier(name), re.sub(rf"^({OTHER}|JSON)\b", "VARCHAR", kind)
    return column if as_text == kind else f"cast({column} as {as_text}) as {column}"
