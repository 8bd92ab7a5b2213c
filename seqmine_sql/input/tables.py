"""Opens any source as a table."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from seqmine_sql.core.keywords import Options
from seqmine_sql.core.paths import format_of, matching
from seqmine_sql.core.quoting import identifier
from seqmine_sql.core.secrets import discreet
from seqmine_sql.engines.base import input_errors
from seqmine_sql.engines.duckdb.catalog import find_table, no_such_table, note_inputs, subquery
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.engines.warehouse import Warehouse
from seqmine_sql.errors import InputError
from seqmine_sql.input.files import file_format, read_files
from seqmine_sql.input.parquet import refuse_held, refuse_lakes
from seqmine_sql.input.relation import Relation, Wanted, described, stored
from seqmine_sql.input.warehouse import brought, is_local, read_inside
from seqmine_sql.runtime.run import Run
lazy from seqmine_sql.input.objects import read_object

_ENUM = r"^ENUM\(.*\)(?=(\[\d*\])*$)"


def read_table(
    run: Run, source: Any, reading: Options, *, expected: Sequence[str] = (), only: bool = False
) -> Relation:
    """Any source as it stands; a text file's columns are text. `expected` columns locate a header.

    With `only`, the other columns may be left out, which saves copying them. A `pattern` among the
    expected columns makes an SPMF file one of patterns.
    """
    if is_local(run, source, reading):
        return brought(run, lambda local: read_table(local, source, reading, expected=expected, only=True))
    table, _ = open_source(run, source, reading, Wanted(expected, only, events=False))
    return table


def open_source(run: Run, source: Any, reading: Options, wanted: Wanted) -> tuple[Relation, str]:
    """Also says what the source turned out to be: a file's format, "table" or "object"."""
    with discreet(source, "The source is not a file, table or view that can be read."):
        table, kind = _open(run, source, reading, wanted)
    if replay := run.engine.replay:
        replay.pin(table.sql, {name: table.columns[name] for name in wanted.among(table.columns)})
    return table, kind


def _open(run: Run, source: Any, reading: Options, wanted: Wanted) -> tuple[Relation, str]:
    if (source is None) == (reading.query is None):
        raise InputError(
            "Give either a source (a file or a table) or a query" + (", not both." if reading.query else ".")
        )
    if not isinstance(reading.query, str | None):
        raise InputError(f"query must be text, not a {type(reading.query).__name__}.")
    if isinstance(source, str | os.PathLike) and (not os.fspath(source) or "\0" in os.fspath(source)):
        raise InputError(f"{os.fspath(source)!r} is not the name of a file or a table.")
    if isinstance(engine := run.engine, Warehouse):
        if isinstance(source, str | os.PathLike) and engine.holds(source):
            refuse_held(engine, source, wanted.expected)
        return _bytewise(run, read_inside(run, engine, source, reading.query, wanted)), "table"

    assert isinstance(engine, DuckDB)
    if reading.query is not None:
        sql = subquery(engine, reading.query)
        with input_errors("The query failed"):
            table, kind = _from_database(run, engine, sql, wanted, computed=True), "table"
    elif isinstance(source, str | os.PathLike):
        table, kind = _named(run, engine, source, reading, wanted)
    else:
        table, kind = read_object(run, engine, source, wanted, reading.input_format), "object"
    return (
        table if kind == "spmf" and "VARCHAR" not in table.columns.values() else _bytewise(run, table)
    ), kind


def _named(
    run: Run, engine: DuckDB, source: str | os.PathLike[str], reading: Options, wanted: Wanted
) -> tuple[Relation, str]:
    name = os.fspath(source)
    if re.match(r"\w+://", name):  # not repeated: it may hold a password
        raise InputError(
            "The source is a URL. Download the file, or read it in a query; a database goes in db."
        )
    surely_a_file = isinstance(source, os.PathLike) or reading.input_format is not None
    paths: list[Path] = matching(name)
    if name != "-" and not (paths and (surely_a_file or format_of(name))):
        if not surely_a_file and (found := find_table(engine, name)):
            with input_errors(f"Cannot read {name}"):
                return _from_database(run, engine, found[0], wanted, computed=found[1]), "table"
        if os.path.isdir(name):
            refuse_lakes(engine, [Path(name, "*")])
            raise InputError(
                f"{name} is a folder. Name its files with a glob, such as {os.path.join(name, '*.csv')}"
            )
        if not paths and (surely_a_file or format_of(name) or os.sep in name):
            raise InputError(f"There is no file {name}")
        if not paths:
            raise no_such_table(engine, name)
    paths = [] if name == "-" else paths
    return read_files(run, engine, paths, reading, wanted), file_format(paths, reading)


def _from_database(run: Run, engine: DuckDB, sql: str, wanted: Wanted, *, computed: bool) -> Relation:
    """A query or a view may be slow, or give other rows each time, so it is evaluated once."""
    table = described(run, sql)
    engine.queries_read.append(f"select * from {sql}")
    if not computed:
        return table
    note_inputs(engine, sql)
    return stored(
        run, f"select {', '.join(map(identifier, wanted.among(table.columns)))} from {sql} as source"
    )


def _bytewise(run: Run, table: Relation) -> Relation:
    """Text that compares by its bytes: no collation merges it, and no enum orders it."""
    columns = {name: re.sub(_ENUM, "VARCHAR", kind, flags=re.DOTALL) for name, kind in table.columns.items()}
    if not any(kind.startswith("VARCHAR") for kind in columns.values()):
        return table
    return replace(table, sql=run.script("input/bytewise.sql", table=table, columns=columns), columns=columns)
