"""One run's work tables: making them, and dropping just those."""

import itertools
import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Any, override

import duckdb

from seqmine_sql.core.keywords import Options
from seqmine_sql.core.kinds import flag
from seqmine_sql.core.options import Connection
from seqmine_sql.engines import Engine, connect
from seqmine_sql.engines.base import Row
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.errors import SeqmineError
from seqmine_sql.runtime.script import Body, Named, Player

MOST_PARTS = 32  # of a table that grows by `append`, before they are copied into one


# How a fault marks a value of some column, so that its line can be added.
CITATION = re.compile(r"\x02(\w+):(.*?)\x03", re.DOTALL)


def _cite(text: str, column: str) -> str:
    return f"chr(2) || '{column}:' || {text} || chr(3)"


@cache
def _calculator(process: int) -> DuckDB:
    return DuckDB(Options(Connection, {"con": duckdb.connect(config={"threads": 1})}))


@dataclass(frozen=True)
class Union(Named):
    parts: tuple[str, ...] = ()


class Run(Player):
    """Plays scripts in an engine. A work table lives for as long as some name in `t` reads it."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine.name)
        self.variables.update(execute=self.execute, flag=flag, cite=_cite)
        self.engine = engine
        self.rows: dict[str, int] = {}  # of each name that stands for stored rows
        self.resources = ExitStack()  # whatever else must be released with the run
        self._prefix = f"seqmine_{os.urandom(4).hex()}"
        self._serial = itertools.count(1)
        self._made: set[str] = set()
        self._scalars: dict[str, str] = {}

    def new_name(self, name: str) -> str:
        """A name in the engine that no other run has."""
        return f"{self._prefix}_{next(self._serial)}_{name}"

    def create(self, name: str, select: str) -> int:
        """Make a work table, in place of any earlier one of that name. Returns its number of rows."""
        return self.make(name, lambda table: self.engine.create(table, select.strip()))

    def make(self, name: str, fill: Callable[[str], int]) -> int:
        """The same, where `fill` makes the table that it is given and returns its number of rows."""
        table = self.new_name(name)
        self._made.add(table)
        rows = fill(table)
        self._name(name, Named(table, frozenset([table])), rows)
        return rows

    @override
    def alias(self, name: str, other: str) -> None:
        self._name(name, self.t.meanings[other], self.rows.get(other))

    @override
    def append(self, name: str, part: str) -> None:
        """Add the rows of `part` to `name`, without copying them."""
        if name not in self.t:
            self.alias(name, part)
            return
        old, new = self.t.meanings[name], self.t.meanings[part]
        parts = (*(old.parts if isinstance(old, Union) else [old.sql]), new.sql)
        union = " union all ".join(f"select * from {sql} as part" for sql in parts)
        rows = self.rows[name] + self.rows[part] if name in self.rows and part in self.rows else None
        self._name(name, Union(f"({union})", old.tables | new.tables, parts), rows)
        if len(parts) > MOST_PARTS:
            self.store(name)

    def value(self, select: str) -> Any:
        return self.engine.fetch(select)[0][0]

    def evaluate(self, select: str, *, aside: bool = False) -> list[Row]:
        """The rows of a query that reads no table, as DuckDB gives them. Set `aside` one that may fail."""
        if isinstance(self.engine, DuckDB) and not aside:
            return self.engine.call(lambda con: con.execute(select).fetchall())
        return _calculator(os.getpid()).call(lambda con: con.execute(select).fetchall())

    def drop(self, *names: str) -> None:
        for name in names:
            self.t.meanings.pop(name, None)
            self.rows.pop(name, None)
        self._sweep()

    def keep_only(self, *names: str) -> None:
        self.drop(*[name for name in self.t.meanings if name not in names])

    @override
    @contextmanager
    def scope(self, *results: str) -> Iterator[list[str]]:
        rows = {name: n for name, n in self.rows.items() if name not in results}
        with super().scope(*results) as handed_on:
            yield handed_on
        self.rows = rows | {name: self.rows[name] for name in handed_on if name in self.rows}
        self._sweep()

    def close(self) -> None:
        self._release()
        self.engine.close()

    def _release(self) -> None:
        """Let go of all that this run made, but not of the engine."""
        # After an error the connection may refuse these, which must not mask that error.
        while self._made:
            with suppress(SeqmineError):
                self.engine.drop(self._made.pop())
        self.resources.close()

    @override
    def scalar(self, name: str, column: str) -> str:
        # As a constant, it spares every query that uses it a join.
        select = f"select {column} from {self.t.meanings[name].sql} as {name}"
        if select not in self._scalars:
            self._scalars[select] = str(self.value(select))
        return self._scalars[select]

    @override
    def constant(self, sql: str) -> str | None:
        ((value,),) = self.evaluate(f"select {sql}")
        return None if value is None else format(value, "f" if isinstance(value, Decimal) else "")

    def execute(self, *, caller: Body) -> str:
        """An `insert into` a work table, written out as the paper has it."""
        _, _, table, select = caller().split(maxsplit=3)
        added = self.engine.insert(table, select.strip())
        for name in self.rows:
            if self.t[name] == table:
                self.rows[name] += added
        return ""

    @override
    def repeat(self, name: str, start: str, *, caller: Body) -> str:
        if self.engine.recursive:
            cte = f"{name}_rounds"
            rounds = f"({start.strip()})\nunion all\n({caller(cte).strip()})"
            self._define(name, f"with recursive {cte} as (\n{rounds}\n)\nselect * from {cte}", stored=False)
            return ""
        with self.scope(name):
            self.create("round", start)
            self.alias("rounds", "round")
            while self.rows["round"] and self.create("round", caller(self.t["round"])):
                self.append("rounds", "round")
            self.alias(name, "rounds")
        return ""

    @override
    def when(self, condition: Any, *, caller: Body) -> str:
        if condition:
            caller()
        return ""

    @override
    def _define(self, name: str, select: str, *, stored: bool) -> None:
        if stored:
            self.create(name, select)
        else:
            self._name(name, Named(f"(\n{select}\n)", frozenset(self.t.tables_read)), None)

    def _name(self, name: str, meaning: Named, rows: int | None) -> None:
        self.t.meanings[name] = meaning
        self.t.tables_read.clear()
        self.rows.pop(name, None)
        if rows is not None:
            self.rows[name] = rows
        self._sweep()

    def _sweep(self) -> None:
        hidden = (named.tables for outer in self._outer for named in outer.values())
        for table in self._made.difference(self.t.tables(), *hidden):
            self.engine.drop(table)
            self._made.remove(table)


@contextmanager
def start(settings: Options) -> Iterator[Run]:
    """A run that is released on any error. Otherwise it passes to the table that holds its answer."""
    run = Run(connect(settings))
    try:
        yield run
    except BaseException:
        run.close()
        raise
