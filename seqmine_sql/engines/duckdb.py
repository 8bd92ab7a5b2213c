"""DuckDB: work tables are temporary tables, so a read-only database will do."""

import os

import duckdb

from seqmine_sql.engines.base import Connection, Engine, Row
from seqmine_sql.errors import RunError


class DuckDB(Engine):
    name = "duckdb"

    def __init__(self, settings: Connection) -> None:
        super().__init__(settings)
        self._owned = settings.con is None
        self.con: duckdb.DuckDBPyConnection = settings.con or duckdb.connect(
            os.fspath(settings.db or ":memory:")
        )
        if self._owned and settings.memory_limit:
            self.con.execute("set memory_limit = ?", [settings.memory_limit])
        if self._owned and settings.threads:
            self.con.execute("set threads = ?", [settings.threads])

    def fetch(self, statement: str) -> list[Row]:
        self.trace(statement)
        try:
            return self.con.execute(statement).fetchall()
        except duckdb.Error as error:
            raise RunError(str(error)) from error

    def describe(self, select: str) -> dict[str, str]:
        return {row[0]: row[1] for row in self.fetch(f"describe {select}")}

    def create(self, table: str, select: str) -> int:
        return int(self.fetch(f"create temp table {table} as\n{select}")[0][0])

    def insert(self, table: str, select: str) -> int:
        return int(self.fetch(f"insert into {table}\n{select}")[0][0])

    def drop(self, table: str) -> None:
        self.fetch(f"drop table if exists {table}")

    def close(self) -> None:
        if self._owned:
            self.con.close()
