"""Rows between Postgres and a local DuckDB, and the types of the one as the other names them."""

import re

import psycopg
from psycopg.postgres import types as builtin

from seqmine_sql.core.quoting import identifier, literal
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.engines.postgres.session import Cursor
from seqmine_sql.engines.warehouse import OTHER

ANY_SCALE = "DECIMAL(38,18)"  # a numeric that declares none

_TYPES = {
    "bool": "BOOLEAN",
    "int2": "SMALLINT",
    "int4": "INTEGER",
    "int8": "BIGINT",
    "float4": "FLOAT",
    "float8": "DOUBLE",
    "numeric": ANY_SCALE,
    "text": "VARCHAR",
    "varchar": "VARCHAR",
    "date": "DATE",
    "time": "TIME",
    "timestamp": "TIMESTAMP",
    "timestamptz": "TIMESTAMP WITH TIME ZONE",
    "interval": "INTERVAL",
    "uuid": "UUID",
    "json": "JSON",
    "jsonb": "JSON",
}


def type_of(column: psycopg.Column, cursor: Cursor) -> str:
    known = builtin.get(column.type_code)
    if known is None:  # an enum, or from an extension
        cursor.execute("select typcategory = 'A' from pg_type where oid = %s", [column.type_code])
        return OTHER + "[]" * bool(cursor.fetchall()[0][0])
    kind = _TYPES.get(known.name, OTHER)
    if kind == ANY_SCALE and column.precision and 0 <= (column.scale or 0) <= column.precision <= 38:
        kind = f"DECIMAL({column.precision},{column.scale or 0})"
    return kind + "[]" * (column.type_code == known.array_oid)


def is_json(kind: str) -> bool:
    """Whether Postgres holds this type as jsonb, for want of ragged arrays and of nameless row types."""
    return kind.startswith("STRUCT") or kind.endswith("[][]")


def copy_in(cursor: Cursor, table: str, local: DuckDB, select: str, types: dict[str, str]) -> int:
    cells = (f"to_json({identifier(n)})" if is_json(kind) else identifier(n) for n, kind in types.items())
    rows = local.call(lambda con: con.execute(f"select {', '.join(cells)} from ({select})"))
    with cursor.copy(f"copy {table} from stdin".encode()) as copy:
        while batch := rows.fetchmany(10_000):
            for row in batch:
                copy.write_row(row)
    return cursor.rowcount


def copy_out(cursor: Cursor, select: str, types: dict[str, str], local: DuckDB, table: str) -> None:
    """As CSV in a scratch file, with lists as JSON."""
    cells, casts = [], []
    for name, kind in types.items():
        cell, nested = identifier(name), is_json(kind) or kind.endswith("]")
        cells.append(f"to_jsonb({cell})" if nested else cell)
        # DuckDB's JSON reader would take a decimal through a double.
        if nested and not kind.startswith("DECIMAL"):
            as_text = re.sub(r"^[^\[]+", "VARCHAR", kind) if kind.endswith("]") else kind
            cell = f"cast(cast({cell} as json) as {as_text})"
        casts.append(f"cast({cell} as {kind}) as {identifier(name)}")

    path, longest = local.scratch / "answer.csv", 0
    statement = f"copy (select {', '.join(cells)} from ({select}) as answer) to stdout"
    with path.open("wb") as file, cursor.copy(f"{statement} (format csv, encoding 'utf8')".encode()) as copy:
        for line in copy:
            longest = max(longest, file.write(line))
    columns = ", ".join(f"{literal(name)}: 'varchar'" for name in types)
    local.create(
        table,
        f"select {', '.join(casts)} from read_csv({literal(str(path))}, columns = {{{columns}}}, "
        "auto_detect = false, header = false, delim = ',', quote = '\"', escape = '\"', new_line = '\\n', "
        f"allow_quoted_nulls = false, parallel = false, max_line_size = {longest + 2_000_000})",
    )
    path.unlink()
