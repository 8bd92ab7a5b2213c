"""What a run needs from a database. An engine knows no phase of the mining."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from typing import Any

Row = tuple[Any, ...]


@dataclass(frozen=True)
class Connection:
    """Where to run. The resource limits apply only to a connection that the program opens itself."""

    con: Any = None
    db: str | PathLike[str] | None = None
    work_schema: str | None = None
    memory_limit: str | None = None
    threads: int | None = None
    temp_directory: str | PathLike[str] | None = None
    on_sql: Callable[[str], None] | None = None


class Engine(ABC):
    """Takes SQL in DuckDB's dialect."""

    name: str
    recursive = (
        False  # whether a recursive CTE may aggregate, read itself twice and run for as long as it needs
    )

    def __init__(self, settings: Connection) -> None:
        self.trace = settings.on_sql or (lambda statement: None)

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
    def drop(self, table: str) -> None: ...

    @abstractmethod
    def close(self) -> None:
        """Let go of the connection, and close it if the program opened it."""
