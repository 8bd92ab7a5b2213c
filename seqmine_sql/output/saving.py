"""Saves an answer as a table of the user's database, in one statement."""

from collections.abc import Iterable

from seqmine_sql.core.quoting import name_parts
from seqmine_sql.engines.base import input_errors, refuse_to_replace
from seqmine_sql.engines.duckdb.catalog import find_table, qualified
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.errors import InputError
from seqmine_sql.output.formats import Rows


def check_name(table: str) -> str:
    if not isinstance(table, str) or not table.strip() or "\0" in table:
        raise InputError(f"{table!r} is not a table's name.")
    return table


def check_table(engine: DuckDB, table: str, replace: bool, inputs: Iterable[str]) -> str:
    """Returns the table's name in SQL. `inputs` are the names of tables that must not be replaced."""
    check_name(table)
    if engine.owned and engine.file is None:
        raise InputError(
            f"There is no database to keep {table} in. Give one (--db, or db= or con= in Python)."
        )
    found = find_table(engine, table)
    if found is None:
        *home, _ = [part.lower() for part in name_parts(table)]
        schemas = engine.call(
            lambda con: con.execute(
                "select lower(database_name), lower(schema_name) from duckdb_schemas()"
            ).fetchall()
        )
        if home and not any(home in ([catalog, schema], [catalog], [schema]) for catalog, schema in schemas):
            raise InputError(f"There is no schema {'.'.join(home)} for the table {table}.")
        return qualified(table)
    sql, is_view = found
    is_input = any(find_table(engine, name) == found for name in inputs)
    refuse_to_replace(table, is_table=not is_view, is_input=is_input, replace=replace)
    return sql


def save(rows: Rows, table: str, replace: bool) -> None:
    engine = rows.engine
    inputs = (
        name
        for query in engine.queries_read
        for name in engine.call(lambda con, query=query: con.get_table_names(query, qualified=True))  # type: ignore[misc]
    )
    with engine.writing():
        sql = check_table(engine, table, replace, inputs)
        temporary = "temp " * sql.startswith('"temp".')
        with input_errors(f"Cannot save {table}"):
            engine.fetch(f"create {'or replace ' * replace}{temporary}table {sql} as\n{rows.select}")
