"""What a source is once it is open, and how to read it."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Protocol

from seqmine_sql.core.quoting import literal
from seqmine_sql.core.text import shortened
from seqmine_sql.core.types import INTEGER
from seqmine_sql.errors import InputError
from seqmine_sql.runtime.run import CITATION, Run


class Origin(Protocol):
    """The text files behind a relation."""

    @property
    def may_have_decimal_commas(self) -> bool: ...

    def find(self, column: str, value: str) -> str | None:
        """Where a value is, as in "line 7 of orders.csv"."""


@dataclass(frozen=True)
class Relation:
    """`sql` can stand after `from`, with an alias, and can be read any number of times."""

    sql: str
    columns: dict[str, str]  # name -> type, as DuckDB names it
    origin: Origin | None = None
    id_fields: dict[str, str] = field(default_factory=dict)  # with their types, if the id is held as JSON
    json: Collection[str] = ()  # the columns of text that were JSON

    def find(self, run: Run, wanted: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
        """The columns' own names, for each option that names some."""
        options = [option for option, names in wanted.items() for _ in names]
        lists = {"options": options, "wanted": [*chain(*wanted.values())], "present": list(self.columns)}
        rows = run.evaluate(
            run.script("input/columns.sql", **{key: literal(each) for key, each in lists.items()})
        )
        found: dict[str, list[str]] = {option: [] for option in wanted}
        for option, (name, fault) in zip(options, rows, strict=True):
            self.refuse(fault)
            found[option].append(name)
        return found

    def but(self, sql: str, names: Iterable[str]) -> Relation:
        """Other SQL for some of its columns."""
        return replace(self, sql=sql, columns={name: self.columns[name] for name in names})

    def is_numeric(self, column: str) -> bool:
        return bool(re.fullmatch(rf"{INTEGER}|FLOAT|DOUBLE|DECIMAL\(.*\)", self.columns[column]))

    def refuse(self, fault: str | None, **columns: Sequence[str]) -> None:
        """Raise any fault that a script found. A value that it cites is looked for in its `columns`."""

        def cited(found: re.Match[str]) -> str:
            return max(
                (self.cite(column, found[2]) for column in columns.get(found[1], ())), key=len, default=""
            )

        if fault:
            raise InputError(CITATION.sub(cited, fault))

    def cite(self, column: str, value: str) -> str:
        """A value for a message, with its line if it has one."""
        place = self.origin and self.origin.find(column, value)
        return f"{shortened(value)!r}" + (f" on {place}" if place else "")


@dataclass(frozen=True)
class Wanted:
    """The columns that a caller is after."""

    expected: Sequence[str] = ()  # they locate a header, and name the fields of tuples
    only: bool = False  # whether the other columns can go
    events: bool = True  # whether they are those of events: first the id, then the time and the item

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
