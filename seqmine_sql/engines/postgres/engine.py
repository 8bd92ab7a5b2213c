"""Postgres: work tables are temporary, or unlogged in a work_schema, and are analyzed as they are made."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from sqlglot import exp

from seqmine_sql.core.quoting import identifier, name_parts
from seqmine_sql.core.templates import render
from seqmine_sql.engines.base import Connection, Row, input_errors, refuse_to_replace
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.engines.postgres import transfer
from seqmine_sql.engines.postgres.dialect import ToPostgres
from seqmine_sql.engines.postgres.session import Cursor, Session
from seqmine_sql.engines.translation import parse, tables_in
from seqmine_sql.engines.warehouse import Warehouse
from seqmine_sql.errors import InputError

LONGEST_NAME = 63  # bytes. Postgres cuts a longer one, which may then be another table's
LEAST_WORK_MEM = 256 * 1024  # kB

SETTINGS = {
    # Work tables have no indexes, and the planner cannot estimate a join on a packed key.
    "enable_nestloop": "off",
    "enable_mergejoin": "off",
    "join_collapse_limit": "1",
    "jit": "off",
    "default_statistics_target": "10",
    # How values read as text.
    "DateStyle": "ISO",
    "IntervalStyle": "postgres",
    "extra_float_digits": "1",
}


class Postgres(Warehouse):
    name = "postgres"

    def __init__(self, settings: Connection) -> None:
        super().__init__(settings)
        for name, instead in (("memory_limit", "work_mem"), ("threads", "max_parallel_workers_per_gather")):
            if getattr(settings, name) is not None:
                raise InputError(f"{name} is not for Postgres. Set {instead} there.")
        self._to = ToPostgres(self.names)
        self._rows: Counter[str] = Counter()
        self._session = Session(settings)
        try:
            if self._session.con.closed:
                raise InputError("The connection is closed.")
            if self._session.con.info.server_version < 140000:
                raise InputError("This needs Postgres 14 or later.")
            work_mem = self._ask("select cast(setting as int) from pg_settings where name = 'work_mem'")[0][0]
            self._work_mem: int = max(work_mem, LEAST_WORK_MEM)
            self._settings = SETTINGS | {"work_mem": f"{self._work_mem}kB"}
            self._schema = settings.work_schema and self._find_schema(settings.work_schema, "work_schema")
        except BaseException:
            self._session.close()
            raise
        for name, value in self._settings.items():
            self.trace(f"set {name} = '{value}'")

    def native(self, statement: str) -> str:
        return self._translated(statement)[0]

    def fetch(self, statement: str) -> list[Row]:
        sql, settings = self._translated(statement)
        with self._session.step(settings) as cursor:
            return self._execute(cursor, sql).fetchall()

    def rolled_back(self, table: str) -> bool:
        return bool(self._ask("select to_regclass(%s) is null", self.names[table])[0][0])

    def describe(self, select: str) -> dict[str, str]:
        sql, settings = self._translated(select)
        with self._session.step(settings) as cursor:
            columns = _execute(cursor, f"select * from ({sql}) as described limit 0").description or []
            types = {column.name: transfer.type_of(column, cursor) for column in columns}
            for name, kind in types.items():
                if kind.startswith(transfer.ANY_SCALE) and settings:  # a source is not read for this
                    value = f"unnest({identifier(name)})" if kind.endswith("]") else identifier(name)
                    values = f"select {value} as value from ({sql}) as described"
                    _execute(cursor, f"select coalesce(max(scale(value)), 0) from ({values}) as numbers")
                    types[name] = kind.replace("18", str(min(cursor.fetchall()[0][0], 37)))
        return types

    def create(self, table: str, select: str) -> int:
        sql, settings = self._translated(select)
        return self._fill(table, f"{self._creation(table)} as\n{sql}", settings)

    def insert(self, table: str, select: str) -> int:
        sql, settings = self._translated(select)
        return self._fill(table, f"insert into {self.names[table]}\n{sql}", settings)

    def drop(self, table: str) -> None:
        if name := self.names.pop(table, None):
            self._session.clean_up(statement := f"drop table if exists {name}")
            self.trace(statement)

    def close(self) -> None:
        self._session.close()

    def open(self, source: Any) -> str:
        if found := self._find(source):
            return self.source(found[0])
        known = [name for (name,) in self._ask(render("engines/postgres_tables.sql"))]
        hint = f"The tables include: {', '.join(known)}." if known else "The database has no tables."
        raise InputError(f"There is no file, table or view {source!r}. {hint}")

    def open_query(self, query: str) -> str:
        return self.source(f"(\n{self._to.one_select(query)}\n)")

    def upload(self, table: str, local: DuckDB, select: str) -> int:
        types = local.describe(select)
        held = {name: "jsonb" if transfer.is_json(kind) else kind for name, kind in types.items()}
        nulls = ", ".join(f"cast(null as {kind}) as {identifier(name)}" for name, kind in held.items())
        self.create(table, f"select {nulls} where false")
        self.trace(f"-- {table} is filled from a local source.\n")
        with self._session.step(self._settings) as cursor:
            rows = transfer.copy_in(cursor, self.names[table], local, select, types)
            self._execute(cursor, f"analyze {self.names[table]}")
        return rows

    def download(self, select: str, types: dict[str, str], local: DuckDB, table: str) -> None:
        with self._session.step(self._settings) as cursor:
            transfer.copy_out(cursor, self.native(select), types, local, table)

    def check_table(self, table: str, replace: bool) -> str:
        if found := self._find(table):
            sql, oid, is_table = found
            refuse_to_replace(table, is_table=is_table, is_input=oid in self._inputs(), replace=replace)
            return str(sql)
        *home, name = _checked(name_parts(table, fold=True))
        if home:
            self._find_schema(identifier(home[-1]), f"the table {table}")
        return ".".join(map(identifier, [*home, name]))

    def save(self, select: str, table: str, replace: bool) -> None:
        sql, found = self.check_table(table, replace), self._find(table)
        with input_errors(f"Cannot save {table}"), self._session.step(self._settings) as cursor:
            if found and replace:
                self._execute(cursor, f"drop table {sql}")
            self._execute(cursor, f"create table {sql} as\n{self.native(select)}")

    def _translated(self, statement: str) -> tuple[str, Mapping[str, str] | None]:
        """Also the settings to run it under. A user's view or query is read under the user's."""
        tree = parse(statement)
        if tables_in(tree) & self.sources:
            return self._to.sql(tree), None
        # Under an `or`, a subquery is hashed only if it fits work_mem, and else scanned for every row.
        hashed = [
            table for test in tree.find_all(exp.In) if test.find_ancestor(exp.Or) for table in tables_in(test)
        ]
        work_mem = max([self._work_mem, *(self._rows[table] // 16 for table in hashed)])
        return self._to.sql(tree), self._settings | {"work_mem": f"{work_mem}kB"}

    def _creation(self, table: str) -> str:
        self.names[table] = f"{self._schema or 'pg_temp'}.{table}"
        return f"create {'unlogged' if self._schema else 'temp'} table {self.names[table]}"

    def _fill(self, table: str, statement: str, settings: Mapping[str, str] | None) -> int:
        with self._session.step(settings) as cursor:
            rows = self._execute(cursor, statement).rowcount
            self._execute(cursor, f"analyze {self.names[table]}")
        self._rows[table] += rows
        return rows

    def _execute(self, cursor: Cursor, statement: str) -> Cursor:
        _execute(cursor, statement)
        self.trace(statement)
        return cursor

    def _ask(self, select: str, *values: object) -> list[Row]:
        with self._session.step() as cursor:
            return cursor.execute(select.encode(), values or None, prepare=False).fetchall()

    def _find(self, name: str) -> Row | None:
        """A table's (name in SQL, oid, whether it is no view): as Postgres reads the name, or as typed."""
        for parts in (name_parts(name, fold=True), name_parts(name), [name]):
            if all(len(part.encode()) <= LONGEST_NAME for part in parts) and (
                len(parts) < 3 or parts[0] == self._session.con.info.dbname
            ):
                for row in self._ask(render("engines/postgres_table.sql"), ".".join(map(identifier, parts))):
                    return row
        return None

    def _find_schema(self, name: str, purpose: str) -> str:
        for spelling in _checked([*name_parts(name, fold=True)[:1] * (len(name_parts(name)) == 1), name]):
            if self._ask("select 1 from pg_namespace where nspname = %s", spelling):
                return identifier(spelling)
        raise InputError(f"There is no schema {name} for {purpose}.")

    def _inputs(self) -> Iterator[int]:
        """The oids of the tables behind the sources. The plan of a view or a query names them."""
        for name in self.sources:
            sql = self.names[name]
            with self._session.step() as cursor:
                _execute(cursor, f"explain (verbose, format json) select * from {sql} as source")
                plan = json.dumps(cursor.fetchall()[0][0])
            for (oid,) in self._ask(render("engines/postgres_inputs.sql"), plan, sql):
                yield oid


def _execute(cursor: Cursor, statement: str) -> Cursor:
    # Binary results need the extended protocol, in which the server refuses a second statement.
    return cursor.execute(statement.encode(cursor.connection.info.encoding), prepare=False, binary=True)


def _checked(names: list[str]) -> list[str]:
    for name in names:
        if len(name.encode()) > LONGEST_NAME:
            raise InputError(f"The name {name} is longer than the {LONGEST_NAME} bytes that Postgres keeps.")
    return names
