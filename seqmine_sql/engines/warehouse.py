"""What Postgres and Spark share: statements are translated, and sources and answers stay in the engine."""

import os
from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any

from seqmine_sql.core.keywords import Options
from seqmine_sql.core.options import Connection
from seqmine_sql.engines.base import Engine, check_settings
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.errors import InputError, RunError

OTHER = "OTHER"  # in place of a type that DuckDB has no name for. Such a column is read as text


class Warehouse(Engine):
    def __init__(self, settings: Options) -> None:
        super().__init__(settings)
        check_settings(settings)
        schema = settings.work_schema
        if schema is not None and not (isinstance(schema, str) and schema.strip()):
            raise InputError(f"work_schema is {schema!r}, but must be a schema's name.")
        self.temp_directory = settings.temp_directory
        self.names: dict[str, str] = {}  # the engine's own SQL for each work table and source
        self.sources: set[str] = set()

    def source(self, sql: str) -> str:
        """A name by which statements read a table or subquery, given in the engine's own dialect."""
        name = f"seqmine_{os.urandom(4).hex()}_input"
        self.names[name] = sql
        self.sources.add(name)
        return name

    def local(self) -> Options:
        """For a DuckDB on this machine, which reads the user's files and writes the answer's."""
        return Options(Connection, {"temp_directory": self.temp_directory})

    @contextmanager
    def in_duckdb(self, table: str, types: dict[str, str]) -> Iterator[tuple[DuckDB, str]]:
        with closing(DuckDB(self.local())) as local:
            local.files_read = self.files_read
            self.download(f"select * from {table} as answer", types, local, "answer")
            yield local, "answer"

    def _note_upload(self, table: str) -> None:
        self.trace(f"-- {table} is filled from a local source.\n")
        if self.replay:
            self.replay.forbid()

    def expect(self, names: Sequence[str], query: str | None) -> None:
        for name in names:
            with suppress(RunError, InputError):  # it is a file, or the run will say what is wrong with it
                self.open(name)
        if query is not None:
            with suppress(RunError, InputError):
                self.describe(f"select * from {self.open_query(query)} as source")

    def holds(self, source: Any) -> bool:
        """Whether the engine itself reads this path or object."""
        return False

    def list_files(self, path: str | os.PathLike[str]) -> list[str]:
        """The URLs of the files under a path or glob that the engine `holds`. There may be none."""
        return []

    def schemas(self, files: list[str], columns: Collection[str]) -> dict[str, dict[str, str]]:
        """The columns and types of those Parquet files that may differ in the lower-case `columns`."""
        return {}

    @abstractmethod
    def open(self, source: Any) -> str:
        """The `source` name of a table's name, or of what the engine `holds`."""

    @abstractmethod
    def open_query(self, query: str) -> str:
        """The `source` name of a user's query."""

    @abstractmethod
    def upload(self, table: str, local: DuckDB, select: str) -> int:
        """Make a work table of a local query's rows, and return their number."""

    @abstractmethod
    def download(self, select: str, types: dict[str, str], local: DuckDB, table: str) -> None:
        """Make a local table of a query's rows. `types` are those of all its columns."""
