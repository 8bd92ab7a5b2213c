"""Saves an answer as a table of the user's database, in one statement."""

from collections.abc import Iterable

from seqmine_sql.engines.duckdb import DuckDB, input_errors
from seqmine_sql.errors import InputError
from seqmine_sql.output.formats import Rows
from seqmine_sql.sources.catalog import find_table, name_parts, qualified


def check_table(engine: DuckDB, table: str, replace: bool, inputs: Iterable[str]) -> str:
    """Returns the table's name in SQL. `inputs` are the names of tables that must not be replaced."""
    if not isinstance(table, str) or not table.strip():
        raise InputError(f"{table!r} is not a table's name.")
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
    if is_view:
        raise InputError(f"{table} is a view, and is not replaced by a table.")
    if any(find_table(engine, name) == found for name in inputs):
        raise InputError(f"{table} is an input of this run, and is never overwritten.")
    if not replace:
        raise InputError(f"The table {table} exists. Pass --replace (replace=True in Python) to replace it.")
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
