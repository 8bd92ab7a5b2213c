"""One run's work tables: making them, and dropping just those."""

import itertools
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from seqmine_sql.engines import Connection, Engine, connect
from seqmine_sql.errors import SeqmineError
from seqmine_sql.script import Body, Player


class Run(Player):
    def __init__(self, engine: Engine) -> None:
        super().__init__(engine.name)
        self.engine = engine
        self.rows: dict[str, int] = {}
        self.resources = ExitStack()  # whatever else must be released with the run
        self._prefix = f"seqmine_{os.urandom(4).hex()}"
        self._serial = itertools.count(1)
        self._made: set[str] = set()

    def new_name(self, name: str) -> str:
        """A name in the engine that no other run has."""
        return f"{self._prefix}_{next(self._serial)}_{name}"

    def create(self, name: str, select: str) -> int:
        """Make a work table, in place of any earlier one of that name. Returns its number of rows."""
        table = self.new_name(name)
        self._made.add(table)
        rows = self.engine.create(table, select.strip())
        self.drop(name)
        self.t[name], self.rows[name] = table, rows
        return rows

    def value(self, select: str) -> Any:
        return self.engine.fetch(select)[0][0]

    def drop(self, *names: str) -> None:
        for name in names:
            if name in self.t:
                if self.t[name] in self._made:
                    self.engine.drop(self.t[name])
                    self._made.remove(self.t[name])
                del self.t[name]
                self.rows.pop(name, None)

    def keep_only(self, *names: str) -> None:
        self.drop(*[name for name in self.rows if name not in names])

    def close(self) -> None:
        # After an error the connection may refuse these, which must not mask that error.
        while self._made:
            with suppress(SeqmineError):
                self.engine.drop(self._made.pop())
        self.resources.close()
        self.engine.close()

    def table(self, name: str, *, caller: Body) -> str:
        self.create(name, caller())
        return ""

    def view(self, name: str, *, caller: Body) -> str:
        self.t[name] = f"(\n{caller().strip()}\n)"
        return ""

    def repeat(self, name: str, start: str, *, caller: Body) -> str:
        self.create("round", start)
        self.create(name, f"select * from {self.t['round']}")
        while self.create("round", caller(self.t["round"])):
            self.rows[name] += self.engine.insert(self.t[name], f"select * from {self.t['round']}")
        self.drop("round")
        return ""

    def when(self, condition: Any, *, caller: Body) -> str:
        if condition:
            caller()
        return ""


@contextmanager
def start(settings: Connection) -> Iterator[Run]:
    """A run that is released on any error. Otherwise it passes to the table that holds its answer."""
    run = Run(connect(settings))
    try:
        yield run
    except BaseException:
        run.close()
        raise
