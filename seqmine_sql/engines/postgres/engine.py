"""Postgres: work tables are temporary, or unlogged in a work_schema, and are analyzed as they are made."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, NamedTuple

from psycopg import errors
from sqlglot import exp

from seqmine_sql.core.keywords import Options
from seqmine_sql.core.quoting import identifier, literal, name_parts
from seqmine_sql.core.templates import render
from seqmine_sql.engines.base import Row, input_errors, refuse_to_replace
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.engines.postgres import transfer
from seqmine_sql.engines.postgres.dialect import ToPostgres
from seqmine_sql.engines.postgres.session import Cursor, Session
from seqmine_sql.engines.translation import parse, tables_in
from seqmine_sql.engines.warehouse import Warehouse
from seqmine_sql.errors import InputError, RunError

LONGEST_NAME = 63  # bytes. Postgres cuts a longer one, which may then be another table's
LEAST_WORK_MEM = 256 * 1024  # kB

SETTINGS = frozendict(
    {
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
)


class Target(NamedTuple):
    """A name to save under, and the table that has it now."""

    sql: str
    columns: list[Row] | None = None
    is_partitioned: bool = False

    def refreshed(self, rows: str) -> list[str]:
        """Keeps the table's grants, indexes and comments, its views, and tables that inherit from it."""
        return [
            f"truncate {'' if self.is_partitioned else 'only '}{self.sql}",
            f"insert into {self.sql}\n{rows}",
        ]

    def made_anew(self, rows: str) -> list[str]:
        return [f"drop table {self.sql}"] * (self.columns is not None) + [
            f"create table {self.sql} as\n{rows}"
        ]


class Postgres(Warehouse):
    name = "postgres"
    nests_as_json = True

    def __init__(self, settings: Options) -> None:
        super().__init__(settings)
        for name, instead in (("memory_limit", "work_mem"), ("threads", "max_parallel_workers_per_gather")):
            if getattr(settings, name) is not None:
                raise InputError(f"{name} is not for Postgres. Set {instead} there.")
        self._to = ToPostgres(self.names)
        self._rows: Counter[str] = Counter()
        self._tables_read: set[int] = set()  # oids
        self._unread: set[str] = set()  # sources that a run is only expected to read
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

    def fetch_aside(self, statement: str) -> list[Row]:
        with self._session.step(self._settings) as cursor:
            return _execute(cursor, statement).fetchall()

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
            self._session.drop(name)
            self.trace(f"drop table if exists {name}")

    def close(self) -> None:
        self._session.close()

    def open(self, source: Any) -> str:
        if found := self._find(source):
            self._tables_read.add(found[1])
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
        self._note_upload(table)
        with self._session.step(self._settings) as cursor:
            rows = transfer.copy_in(cursor, self.names[table], local, select, types)
            self._execute(cursor, f"analyze {self.names[table]}")
        return rows

    def download(self, select: str, types: dict[str, str], local: DuckDB, table: str) -> None:
        with self._session.step(self._settings) as cursor:
            transfer.copy_out(cursor, self.native(select), types, local, table)

    def expect(self, names: Sequence[str], query: str | None) -> None:
        super().expect(names, query)
        self._unread = set(self.sources)

    def check_table(self, table: str, replace: bool, columns: list[str] | None = None) -> str:
        target = self._target(table, replace)
        same = target.columns and columns in (None, [name for name, *_ in target.columns])
        with input_errors(f"Cannot save {table}"):
            self._rehearse((target.refreshed if same else target.made_anew)("select null where false"))
        return target.sql

    def save(self, select: str, table: str, replace: bool) -> None:
        target, rows = self._target(table, replace), self.native(select)
        way = target.refreshed if target.columns == self._columns(rows) else target.made_anew
        with input_errors(f"Cannot save {table}"), self._session.step(self._settings) as cursor:
            for statement in way(rows):
                self._execute(cursor, statement)

    def digest(self, columns: Mapping[str, str]) -> str:
        cells = (
            identifier(name) + " at time zone 'UTC'" * kind.endswith("TIME ZONE")
            for name, kind in columns.items()
        )
        return f'hashtextextended(cast(row({", ".join(cells)}) as text) collate "C", 0)'

    def create_guard(self, table: str, select: str, complaint: str) -> str:
        # A query can raise no error of its own, but a failed cast quotes its text.
        verdict = f"cast(case when unchanged then 'true' else {literal(complaint)} end as boolean)"
        return f"create temp table {table} as\nselect {verdict} as unchanged from (\n{select}\n) as guard"

    def _target(self, table: str, replace: bool) -> Target:
        if found := self._find(table):
            sql, oid, kind = found
            refuse_to_replace(table, is_table=kind in "rp", is_input=oid in self._inputs(), replace=replace)
            return Target(sql, self._ask(render("engines/postgres_columns.sql"), oid), kind == "p")
        *home, name = _checked(name_parts(table, fold=True))
        if home:
            self._find_schema(identifier(home[-1]), f"the table {table}")
        return Target(".".join(map(identifier, [*home, name])))

    def _columns(self, select: str) -> list[Row]:
        with self._session.step(self._settings) as cursor:
            found = _execute(cursor, f"select * from ({select}) as described limit 0")
            assert found.pgresult and found.description
            return [(c.name, c.type_code, found.pgresult.fmod(n)) for n, c in enumerate(found.description)]

    def _rehearse(self, statements: list[str]) -> None:
        """Only the server knows all that would stop them. A lock is no reason: it may be gone by then."""
        with (
            self._session.step({"lock_timeout": "100ms"}) as cursor,
            suppress(errors.LockNotAvailable),
            cursor.connection.transaction(force_rollback=True),
        ):
            for statement in statements:
                _execute(cursor, statement)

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
            with nullcontext() if settings else self._noting_reads(cursor):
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
        """A table's (name in SQL, oid, kind): as Postgres reads the name, or as typed."""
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

    @contextmanager
    def _noting_reads(self, cursor: Cursor) -> Iterator[None]:
        """No plan shows what a function reads, but the locks that it took do."""
        look = render("engines/postgres_reads.sql")
        before = set(_execute(cursor, look).fetchall())
        yield
        self._tables_read |= {oid for oid, _ in set(_execute(cursor, look).fetchall()) - before}

    def _inputs(self) -> set[int]:
        """The oids of the tables behind the sources."""
        while self._unread:
            # Its first row tells, unless that takes long. Then the run itself will.
            peek = f"select * from {self.names[self._unread.pop()]} as source limit 1"
            with (
                suppress(RunError),
                self._session.step({"statement_timeout": "2s"}) as cursor,
                cursor.connection.transaction(force_rollback=True),
                self._noting_reads(cursor),
            ):
                _execute(cursor, peek)
        return self._tables_read


def _execute(cursor: Cursor, statement: str) -> Cursor:
    # Binary results need the extended protocol, in which the server refuses a second statement.
    return cursor.execute(statement.encode(cursor.connection.info.encoding), prepare=False, binary=True)


def _checked(names: list[str]) -> list[str]:
    for name in names:
        if len(name.encode()) > LONGEST_NAME:
            raise InputError(f"The name {name} is longer than the {LONGEST_NAME} bytes that Postgres keeps.")
    return names
