"""Saves an answer as a table of the user's DuckDB database, in one statement."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from seqmine_sql.core.quoting import name_parts
from seqmine_sql.engines.base import input_errors, refuse_to_replace
from seqmine_sql.engines.duckdb.catalog import find_table, qualified
from seqmine_sql.errors import InputError

if TYPE_CHECKING:
    from seqmine_sql.engines.duckdb.engine import DuckDB


def check_table(engine: DuckDB, table: str, replace: bool) -> str:
    if engine.owned and engine.file is None:
        raise InputError(
            f"There is no database to keep {table} in. Give one (--db, or db= or con= in Python)."
        )
    if engine.file and not os.access(engine.file, os.W_OK):
        raise InputError(f"Cannot save {table}: {engine.file} is read-only.")
    found = find_table(engine, table)
    if found is None:
        *home, _ = [part.lower() for part in name_parts(table)]
        schemas = engine.fetch_aside("select lower(database_name), lower(schema_name) from duckdb_schemas()")
        if home and not any(home in ([catalog, schema], [catalog], [schema]) for catalog, schema in schemas):
            raise InputError(f"There is no schema {'.'.join(home)} for the table {table}.")
        return qualified(table)
    sql, is_view = found
    is_input = any(find_table(engine, name) == found for name in _inputs(engine))
    refuse_to_replace(table, is_table=not is_view, is_input=is_input, replace=replace)
    return sql


def save(engine: DuckDB, select: str, table: str, replace: bool) -> None:
    with engine.writing():
        sql = check_table(engine, table, replace)
        temporary = "temp " * sql.startswith('"temp".')
        with input_errors(f"Cannot save {table}"):
            engine.fetch(f"create {'or replace ' * replace}{temporary}table {sql} as\n{select}")


def _inputs(engine: DuckDB) -> Iterator[str]:
    for query in engine.queries_read:
        yield from engine.call(lambda con, query=query: con.get_table_names(query, qualified=True))  # type: ignore[misc]
