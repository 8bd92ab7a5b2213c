"""DuckDB: work tables are temporary tables, so a read-only database will do."""

import os
import re
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from functools import cached_property
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from seqmine_sql.core.keywords import Options
from seqmine_sql.core.quoting import identifier, literal
from seqmine_sql.engines.base import Engine, ResourceError, Row, check_settings, input_errors
from seqmine_sql.engines.duckdb import catalog, saving
from seqmine_sql.engines.turns import UNASKED, interruptible, turns_on
from seqmine_sql.errors import InputError, RunError

# Seconds to wait for another program's lock. A writer has an answer to lose, and others read while they mine.
PATIENCE = {"read_only": 60, "read_write": 900}


class LockedError(ResourceError):
    """Another process has the database file open."""


class DuckDB(Engine):
    name = "duckdb"
    recursive = True

    def __init__(self, settings: Options) -> None:
        super().__init__(settings)
        _check(settings)
        check_settings(settings)
        self.owned = settings.con is None
        self.file = (
            None if settings.db in (None, ":memory:") else Path(str(settings.db)).expanduser().absolute()
        )
        # What the run reads, so that its answer is never written over it.
        self.files_read = [self.file] if self.file else []
        self.queries_read: list[str] = []
        self._temp_directory = settings.temp_directory
        self._attached = False
        self._cleanup = ExitStack()
        try:
            self.con: DuckDBPyConnection = self._open() if self.owned else settings.con
            self._turns = turns_on(self.con)
            if self.owned:
                self._configure(settings)
            else:
                self._check_callers_settings()
        except BaseException:
            self._cleanup.close()
            raise

    @cached_property
    def scratch(self) -> Path:
        """A private folder for spill files and copies, removed with the engine."""
        parent = self._temp_directory and os.path.expanduser(self._temp_directory)
        folder = tempfile.TemporaryDirectory(prefix="seqmine-", dir=parent, ignore_cleanup_errors=True)
        self._cleanup.callback(folder.cleanup)
        return Path(folder.name).absolute()

    def scratch_file(self) -> Path:
        return self.scratch / os.urandom(6).hex()

    def _open(self) -> DuckDBPyConnection:
        spill = str(self.scratch / "spill")
        con = duckdb.connect(config={"temp_directory": spill, "autoinstall_known_extensions": False})
        self._cleanup.callback(con.close)
        return con.execute("set enable_progress_bar = false")

    def _configure(self, settings: Options) -> None:
        if settings.threads is not None:
            self.fetch(f"set threads = {settings.threads}")
        if settings.memory_limit is not None:
            limit = str(settings.memory_limit)
            if not re.fullmatch(r"(?i)\s*\d+(\.\d+)?\s*([kmgt]i?b|[kmgt]|bytes)\s*", limit):
                raise InputError(f"memory_limit is {limit!r}. Give a size with its unit, such as '2GB'.")
            self.fetch(f"set memory_limit = {literal(limit.strip())}")
        self.attach()

    def _check_callers_settings(self) -> None:
        """These change what plain SQL means, and a caller's settings are not ours to change."""
        order, division = self.fetch(
            "select current_setting('default_order'), current_setting('integer_division')"
        )[0]
        for name, changed in (
            ("default_order", order.upper().startswith("DESC")),
            ("integer_division", division),
        ):
            if changed:
                raise InputError(
                    f"The connection's {name} setting would give wrong answers. Run: reset {name}"
                )

    @cached_property
    def _catalog(self) -> str:
        """As DuckDB would name the file, since its views and the user's queries may spell that out."""
        stem = next(filter(None, self.file.name.split(".") if self.file else ()), "memory")
        return identifier(f"{stem}_db" if stem.lower() in ("main", "memory", "system", "temp") else stem)

    def attach(self, mode: str = "read_only") -> None:
        if self.file is None or self._attached:
            return
        statement = f"attach {literal(str(self.file))} as {self._catalog} (type duckdb, {mode})"
        with input_errors(f"Cannot open {self.file}"):
            self._when_unlocked(statement, PATIENCE[mode])
        self.trace(statement)
        self._attached = True
        self.fetch(f"use {self._catalog}")

    def _when_unlocked(self, statement: str, patience: float) -> None:
        tries_a_second = 10
        for attempt in range(int(patience * tries_a_second)):
            with suppress(LockedError):
                self.fetch_aside(statement)
                return
            if attempt == 2 * tries_a_second:
                warnings.warn(
                    f"{self.file} is in use by another program. Waiting up to {patience} s.", stacklevel=1
                )
            time.sleep(1 / tries_a_second)
        self.fetch_aside(statement)

    def rest(self) -> None:
        """Unlock the database file for others. It is opened again if the run goes on."""
        if self._attached:
            self.fetch("use memory")
            self.fetch(f"detach {self._catalog}")
            self._attached = False

    @contextmanager
    def writing(self) -> Iterator[None]:
        """The only time that a database file of our opening is writable."""
        self.rest()
        self.attach("read_write")
        try:
            yield
        finally:
            self.rest()

    @contextmanager
    def any_order(self) -> Iterator[None]:
        """Lets the branches of a union run side by side, on a connection whose settings are ours."""
        if self.owned:
            self.fetch("set preserve_insertion_order = false")
        yield
        if self.owned:
            self.fetch("reset preserve_insertion_order")

    def call[Value](self, work: Callable[[DuckDBPyConnection], Value]) -> Value:
        """Use the connection: in turn with other threads, stopped by Ctrl-C, with errors explained."""
        with self._turns.take(self._tidy):
            return self._guarded(self.con, work)

    def _guarded[Value](self, con: DuckDBPyConnection, work: Callable[[DuckDBPyConnection], Value]) -> Value:
        try:
            return interruptible(lambda: work(con), con.interrupt)
        except duckdb.Error as error:
            raise self._explained(error) from error

    def _explained(self, error: duckdb.Error) -> RunError:
        text = str(error).strip()
        line = text.partition("\n")[0]
        if re.search("No space left|quota exceeded|File too large|failed to offload", line):
            return ResourceError(
                f"The disk is full. Free some space, or set another temp_directory. ({line})"
            )
        if isinstance(error, duckdb.OutOfMemoryException):
            return ResourceError(
                f"Out of memory. Raise memory_limit or the support threshold, or use fewer threads. ({line})"
            )
        if "Unique file handle conflict" in line:
            return ResourceError(f"{self.file} is already open in this process. Pass that connection as con.")
        if "Could not set lock" in line:
            return LockedError(f"{self.file} is in use by another program. Close it there first. ({line})")
        if isinstance(error, duckdb.InterruptException | duckdb.InternalException | duckdb.FatalException):
            return ResourceError(line)
        return RunError(text)

    def rehearse(self, select: str) -> None:
        """Try a query on files outside the caller's transaction, which any error would abort."""
        if self.owned:
            return
        first, second = (self.fetch_aside("select txid_current()") for _ in "12")
        if first == second:
            with self.con.cursor() as aside:
                self._guarded(
                    aside, lambda con: con.execute(f"select count(columns(*)) from ({select})").fetchall()
                )

    def fetch(self, statement: str) -> list[Row]:
        if self.file and f" {self._catalog}." in statement and not statement.startswith("attach"):
            self.attach()
        try:
            rows = self.fetch_aside(statement)
        except RunError:
            # As a comment, since the run may go on another way and its trace must replay.
            self.trace("\n".join(f"-- {line}" for line in ["This failed:", *statement.splitlines()]) + "\n")
            raise
        self.trace(statement)
        return rows

    def fetch_aside(self, statement: str) -> list[Row]:
        if UNASKED.get():  # execute() would end a query that the caller is reading, where sql() refuses
            return self.call(lambda con: [] if (rows := con.sql(statement)) is None else rows.fetchall())
        return self.call(lambda con: con.execute(statement).fetchall())

    def rolled_back(self, table: str) -> bool:
        look = f"select 1 from duckdb_tables() where temporary and table_name = {literal(table)}"
        return not self.owned and not self.fetch_aside(look)

    def describe(self, select: str) -> dict[str, str]:
        self.attach()
        return {row[0]: row[1] for row in self.fetch_aside(f"describe {select}")}

    def create(self, table: str, select: str) -> int:
        self.attach()
        return int(self.fetch(f"create temp table {table} as\n{select}")[0][0])

    def insert(self, table: str, select: str) -> int:
        self.attach()
        return int(self.fetch(f"insert into {table}\n{select}")[0][0])

    def drop(self, table: str, kind: str = "table") -> None:
        statement = f"drop {kind} if exists {table}"
        self._turns.litter.append(statement)
        if self.owned or not UNASKED.get():
            self._turns.if_free(self._tidy)
        self.trace(statement)

    def _tidy(self) -> None:
        litter = self._turns.litter
        while litter:
            try:
                self.con.sql(litter[0])
            except duckdb.ResourceInUseException, duckdb.TransactionException:
                return  # until the caller has read their rows, or rolled back
            except duckdb.Error:
                pass  # a closed connection has taken its tables with it
            except RuntimeError as error:  # how DuckDB reports Ctrl-C in the main thread
                raise KeyboardInterrupt from error
            litter.popleft()

    def in_duckdb(self, table: str, types: dict[str, str]) -> AbstractContextManager[tuple[DuckDB, str]]:
        return nullcontext((self, table))

    def expect(self, names: Sequence[str], query: str | None) -> None:
        for name in names:
            if found := catalog.find_table(self, name):
                self.queries_read.append(f"from {found[0]}")
        if query is not None:
            with suppress(InputError, RunError):  # the run will say what is wrong with it
                self.describe(select := f"from {catalog.subquery(self, query)}")
                self.queries_read.append(select)

    def check_table(self, table: str, replace: bool, columns: list[str] | None = None) -> str:
        return saving.check_table(self, table, replace)

    def save(self, select: str, table: str, replace: bool) -> None:
        saving.save(self, select, table, replace)

    def digest(self, columns: Mapping[str, str]) -> str:
        # A list's hash does not tell where the lists within it end.
        cells = (f"{identifier(name)}{'::varchar' * kind.endswith(']')}" for name, kind in columns.items())
        return f"hash(hash({', '.join(cells)}))"

    def create_guard(self, table: str, select: str, complaint: str) -> str:
        verdict = f"if(unchanged, true, error({literal(complaint)}))"
        return f"create temp table {table} as\nselect {verdict} as unchanged from (\n{select}\n)"

    def close(self) -> None:
        self._cleanup.close()


def _check(settings: Options) -> None:
    if settings.work_schema is not None:
        raise InputError("work_schema is for Postgres and Spark. DuckDB works in temporary tables.")
    if settings.con is not None and not isinstance(settings.con, DuckDBPyConnection):
        raise InputError(f"con must be a connection, not a {type(settings.con).__name__}. Give a file as db.")
    if settings.db not in (None, ":memory:") and not os.path.isfile(os.path.expanduser(str(settings.db))):
        if re.fullmatch(r"(?i)[\w ./\\~-]+\.(duckdb|ddb|db)", str(settings.db)):
            raise InputError(f"There is no database file {settings.db}.")
        raise InputError(
            "db is not a DuckDB file, nor an address such as postgresql://..., spark:MASTER or sc://... "
            "It is not repeated here, as it may hold a password."
        )
