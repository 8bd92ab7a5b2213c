"""What a source is once it is open, and how to read it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple, Protocol

from seqmine_sql.core.quoting import identifier
from seqmine_sql.core.text import listed, shortened
from seqmine_sql.errors import InputError
from seqmine_sql.runtime.run import Run


@dataclass(frozen=True)
class Reading:
    """How to read a source."""

    query: str | None = None
    input_format: str | None = None
    encoding: str | None = None
    time_format: str | None = None


class Place(NamedTuple):
    line: str  # as in "line 7 of orders.csv"
    is_last: bool


class Origin(Protocol):
    """The text files behind a relation."""

    @property
    def may_have_decimal_commas(self) -> bool: ...

    def find(self, column: str, value: str) -> Place | None: ...


@dataclass(frozen=True)
class Relation:
    """`sql` can stand after `from`, with an alias, and can be read any number of times."""

    sql: str
    columns: dict[str, str]  # name -> type, as DuckDB names it
    origin: Origin | None = None
    id_fields: dict[str, str] = field(default_factory=dict)  # with their types, if the id is held as JSON

    def name(self, name: str, option: str) -> str:
        """A column's own name, found in any letter case. `option` is what named it, for the error."""
        if not isinstance(name, str):
            raise InputError(f"{option} is {name!r}, but must be a column's name.")
        found = [name] if name in self.columns else [c for c in self.columns if folded(c) == folded(name)]
        if len(found) > 1:
            raise InputError(f"{option} {name!r} could be any of the columns {listed(found)}.")
        if not found:
            raise InputError(
                f"There is no column {name!r} ({option}). The columns are: {listed(self.columns)}."
            )
        return found[0]

    def column(self, name: str, option: str) -> str:
        """The same, quoted for SQL."""
        return identifier(self.name(name, option))

    def cite(self, column: str, value: str) -> str:
        """A value for a message, with its line if it has one."""
        place = self.origin and self.origin.find(column, value)
        return f"{shortened(value)!r}" + (f" on {place.line}" if place else "")


@dataclass(frozen=True)
class Wanted:
    """The columns that a caller is after."""

    expected: Sequence[str] = ()  # they locate a header, and name the fields of tuples
    only: bool = False  # whether the other columns can go

    def among(self, columns: Iterable[str]) -> list[str]:
        """The columns to keep: all of them if one is missing, so that the error can list them."""
        columns = list(columns)
        wanted = {folded(name) for name in self.expected}
        if self.only and wanted and wanted <= {folded(column) for column in columns}:
            return [column for column in columns if folded(column) in wanted]
        return columns


def described(run: Run, sql: str, origin: Origin | None = None) -> Relation:
    return Relation(sql, run.engine.describe(f"select * from {sql} as source"), origin)


def stored(run: Run, select: str, origin: Origin | None = None) -> Relation:
    """Evaluate a query once, as a work table whose name starts with `source`."""
    name = source_name(run)
    run.create(name, select)
    return described(run, run.t[name], origin)


def source_name(run: Run) -> str:
    return next(f"source_{n}" for n in count(1) if f"source_{n}" not in run.t)


def folded(name: str) -> str:
    return str(name).strip().casefold()
