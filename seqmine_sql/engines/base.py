"""What a run needs from a database. An engine knows no phase of the mining."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from seqmine_sql.core.keywords import Options
from seqmine_sql.engines.replay import Replay
from seqmine_sql.errors import InputError, RunError

if TYPE_CHECKING:
    from seqmine_sql.engines.duckdb.engine import DuckDB

type Row = tuple[Any, ...]


class ResourceError(RunError):
    """Memory or disk ran out, or a lock is held: no fault of the input's."""


class Engine(ABC):
    """Takes SQL in DuckDB's dialect."""

    name: str
    # Whether a recursive CTE may aggregate, read itself twice and run for as long as it needs.
    recursive = False
    # The work of one statement, small enough that its groups stay near the cache.
    pairs_at_once = 8_000_000
    candidates_at_once = 8_000_000
    # Whether lists of lists and structs are held as JSON, which does not say what it is of.
    nests_as_json = False

    def __init__(self, settings: Options) -> None:
        self.trace = settings.on_sql or (lambda statement: None)
        self.files_read: list[Path] = []  # so that an answer is never written over one
        self.replay = Replay(self) if settings.on_sql else None

    def native(self, statement: str) -> str:
        """A statement in the engine's own dialect."""
        return statement

    def rolled_back(self, table: str) -> bool:
        """Whether a work table went with the caller's transaction. Asking must not fail their present one."""
        return False

    def rest(self) -> None:  # noqa: B027
        """An answer is ready: let go of any lock that others may wait for."""

    @abstractmethod
    def fetch(self, statement: str) -> list[Row]:
        """Run one statement and return its rows."""

    @abstractmethod
    def describe(self, select: str) -> dict[str, str]:
        """The columns of a query, with their types as DuckDB names them."""

    @abstractmethod
    def create(self, table: str, select: str) -> int:
        """Make a work table and return its number of rows."""

    @abstractmethod
    def insert(self, table: str, select: str) -> int:
        """Add to a work table and return the number of rows added."""

    @abstractmethod
    def drop(self, table: str) -> None:
        """Let go of a work table. It is dropped as soon as that disturbs nothing of the caller's."""

    @abstractmethod
    def in_duckdb(self, table: str, types: dict[str, str]) -> AbstractContextManager[tuple[DuckDB, str]]:
        """Where DuckDB, which writes every format, can read a table. `types` are those of all its columns."""

    @abstractmethod
    def expect(self, names: Sequence[str], query: str | None) -> None:
        """Note what a run is going to read, so that `check_table` can be asked before it."""

    @abstractmethod
    def check_table(self, table: str, replace: bool, columns: list[str] | None = None) -> str:
        """A table's name in the engine's SQL, if an answer with these columns can be saved under it."""

    @abstractmethod
    def save(self, select: str, table: str, replace: bool) -> None:
        """Keep a query's rows as a table of the user's: all of them, or else it is left as it was."""

    @abstractmethod
    def digest(self, columns: Mapping[str, str]) -> str:
        """In the engine's own dialect: a hash of a row, of a type that can be summed exactly."""

    @abstractmethod
    def create_guard(self, table: str, select: str, complaint: str) -> str:
        """In the engine's own dialect: makes a table, but fails unless the query's `unchanged` is true."""

    @abstractmethod
    def fetch_aside(self, statement: str) -> list[Row]:
        """Run a statement of the engine's own dialect, and keep it out of the trace."""

    @abstractmethod
    def close(self) -> None:
        """Let go of the connection, and close it if the program opened it."""


def libraries(value: object) -> set[str]:
    """The packages that an object's class comes from, found without importing any."""
    return {kind.__module__.partition(".")[0] for kind in type(value).__mro__}


def refuse_to_replace(table: str, *, is_table: bool, is_input: bool, replace: bool) -> None:
    """For a name that is taken."""
    if not is_table:
        raise InputError(f"{table} is a view, and is not replaced by a table.")
    if is_input:
        raise InputError(f"{table} is an input of this run, and is never overwritten.")
    if not replace:
        raise InputError(f"The table {table} exists. Pass --replace (replace=True in Python) to replace it.")


def check_settings(settings: Options) -> None:
    """What holds for every engine."""
    if settings.con is not None:
        for name in ("memory_limit", "threads", "temp_directory"):
            if getattr(settings, name) is not None:
                raise InputError(
                    f"{name} cannot be used with con, whose settings are left as found. Set it there."
                )
    threads = settings.threads
    if threads is not None and (type(threads) is not int or not 1 <= threads <= 1024):
        raise InputError(f"threads is {threads!r}, but must be a whole number from 1 to 1024.")
    if (folder := settings.temp_directory) is not None:
        folder = os.path.expanduser(folder)
        if not (os.path.isdir(folder) and os.access(folder, os.W_OK)):
            raise InputError(f"temp_directory {folder} is not a folder that can be written to.")


@contextmanager
def input_errors(doing: str) -> Iterator[None]:
    """Blames the input for a statement that fails within."""
    try:
        yield
    except ResourceError:
        raise
    except RunError as error:
        # What follows these marks is our own SQL, or advice on options that users cannot reach.
        cause = re.split(r"\n+(?:LINE \d+:|Possible |Try |  file = )", str(error))[0]
        raise InputError(f"{doing}: {cause}") from error
