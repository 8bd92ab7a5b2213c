"""One run's work tables: making them, and dropping just those."""

import itertools
import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from seqmine_sql.engines import Connection, Engine, connect
from seqmine_sql.errors import SeqmineError
from seqmine_sql.runtime.script import Body, Player

MOST_PARTS = 32  # of a table that grows by `append`, before they are copied into one


class Run(Player):
    """Plays scripts in an engine. A work table lives for as long as some name in `t` reads it."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine.name)
        self.variables["execute"] = self.execute
        self.engine = engine
        self.rows: dict[str, int] = {}  # of each name that stands for stored rows
        self.resources = ExitStack()  # whatever else must be released with the run
        self._prefix = f"seqmine_{os.urandom(4).hex()}"
        self._serial = itertools.count(1)
        self._made: set[str] = set()
        self._parts: dict[str, list[str]] = {}
        self._scalars: dict[str, str] = {}
        self._outer: list[dict[str, str]] = []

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
        self._forget(name)
        self.t[name], self.rows[name] = table, rows
        self._sweep()
        return rows

    def alias(self, name: str, other: str) -> None:
        """Let `name` stand for what `other` does now."""
        self._forget(name)
        self.t[name] = self.t[other]
        if other in self.rows:
            self.rows[name] = self.rows[other]

    def append(self, name: str, part: str) -> None:
        """Add the rows of `part` to `name`, without copying them."""
        if name not in self.t:
            self.alias(name, part)
            return
        parts = self._parts.setdefault(name, [self.t[name]])
        parts.append(self.t[part])
        self.t[name] = "(" + " union all ".join(f"select * from {sql} as part" for sql in parts) + ")"
        if name in self.rows and part in self.rows:
            self.rows[name] += self.rows[part]
        else:
            self.rows.pop(name, None)
        if len(parts) > MOST_PARTS:
            self.store(name)

    def store(self, name: str) -> int:
        """Turn a view into a table."""
        return self.create(name, f"select * from {self.t[name]} as stored")

    def value(self, select: str) -> Any:
        return self.engine.fetch(select)[0][0]

    def drop(self, *names: str) -> None:
        for name in names:
            self._forget(name)
        self._sweep()

    def keep_only(self, *names: str) -> None:
        self.drop(*[name for name in vars(self.t) if name not in names])

    @contextmanager
    def scope(self, *results: str) -> Iterator[None]:
        """Undo what is defined inside, except for the names in `results`."""
        names, rows = dict(vars(self.t)), dict(self.rows)
        self._outer.append(names)
        yield
        self._outer.pop()
        for name in {*names, *vars(self.t)} - set(results):
            self._forget(name)
            if name in names:
                self.t[name] = names[name]
            if name in rows:
                self.rows[name] = rows[name]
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

    def scalar(self, name: str, column: str) -> str:
        # As a constant, it spares every query that uses it a join.
        select = f"select {column} from {self.t[name]} as {name}"
        if select not in self._scalars:
            self._scalars[select] = str(self.value(select))
        return self._scalars[select]

    def table(self, name: str, *, caller: Body) -> str:
        self.create(name, caller())
        return ""

    def view(self, name: str, *, caller: Body) -> str:
        select = caller().strip()
        self._forget(name)
        self.t[name] = f"(\n{select}\n)"
        return ""

    def execute(self, *, caller: Body) -> str:
        """An `insert into` a work table, written out as the paper has it."""
        _, _, table, select = caller().split(maxsplit=3)
        added = self.engine.insert(table, select.strip())
        for name in self.rows:
            if self.t[name] == table:
                self.rows[name] += added
        return ""

    def repeat(self, name: str, start: str, *, caller: Body) -> str:
        if self.engine.recursive:
            cte = f"{name}_rounds"
            rounds = f"({start.strip()})\nunion all\n({caller(cte).strip()})"
            return self.view(
                name, caller=lambda: f"with recursive {cte} as (\n{rounds}\n)\nselect * from {cte}"
            )
        with self.scope(name):
            self.create("round", start)
            self.alias("rounds", "round")
            while self.rows["round"] and self.create("round", caller(self.t["round"])):
                self.append("rounds", "round")
            self.alias(name, "rounds")
        return ""

    def when(self, condition: Any, *, caller: Body) -> str:
        if condition:
            caller()
        return ""

    def _forget(self, name: str) -> None:
        for known in (vars(self.t), self.rows, self._parts):
            known.pop(name, None)

    def _sweep(self) -> None:
        text = " ".join(sql for names in (vars(self.t), *self._outer) for sql in names.values())
        for table in self._made - set(re.findall(rf"{self._prefix}_\w+", text)):
            self.engine.drop(table)
            self._made.remove(table)


@contextmanager
def start(settings: Connection) -> Iterator[Run]:
    """A run that is released on any error. Otherwise it passes to the table that holds its answer."""
    run = Run(connect(settings))
    try:
        yield run
    except BaseException:
        run.close()
        raise
