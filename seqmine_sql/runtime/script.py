"""The scripts of sql/, and how a macro plays them. run.py plays them as work tables.

A script says what it hands on, and is then a series of named queries, which read earlier ones through `t`:

    {% hands_on items %}

    {% call table("items") %}
    select item, count(*) as n from {{ t.events }} as events group by item
    {% endcall %}

Any other name that it defines ends with it, also where it is included: the table goes, unless a view that was
handed on reads it, and a name that it hid is back. A script without `hands_on` hands on everything.
A view keeps the tables that `t` gave since the query before it, so never keep one in a Jinja variable.

    table(name), view(name)   computed once, or where it is read. Either may read the old table of its name
    store(name)               turns a view into a table
    alias(name, other)        lets `name` stand for what `other` does now
    append(name, part)        adds the rows of `part`, which has the same columns
    repeat(name, start)       recursion
    when(condition)           an optional stretch. The condition is a bool, or in a macro SQL on its arguments
    scope(*names)             a stretch that hands on only these
    scalar(name, column)      SQL for a number in a table of one row
    constant(sql)             the same for a number that reads no table, or none if that is known to be null
    engine                    the primitives of sql/dialects/

Large tables are cut into shards, so that a cluster need not move their rows. `table(name, shard_by="block")`
cuts one by an expression. `table(name, per_shard=true)` promises that the query, with the views that it
reads, joins and groups only rows of one shard. Its result is then in shards too. Views take both as well.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from seqmine_sql.core.templates import environment, exports, render

type Body = Callable[..., str]


@dataclass(frozen=True)
class Named:
    """What a name stands for: its SQL, and the work tables that this reads."""

    sql: str
    tables: frozenset[str] = frozenset()


@dataclass
class Names:
    """`t` in the templates: the SQL that each name stands for at present."""

    meanings: dict[str, Named] = field(default_factory=dict)
    tables_read: set[str] = field(default_factory=set)  # through any name, since the last query was defined

    def __getitem__(self, name: str) -> str:
        self.tables_read |= self.meanings[name].tables
        return self.meanings[name].sql

    def __setitem__(self, name: str, sql: str) -> None:
        """Text from Python may read any table that there is now, so it keeps them all."""
        self.meanings[name] = Named(sql, self.tables())

    def __contains__(self, name: str) -> bool:
        return name in self.meanings

    def tables(self) -> frozenset[str]:
        return frozenset(table for named in self.meanings.values() for table in named.tables)


def _silent(action: Callable[..., None]) -> Body:
    """As a template calls it: it adds no text."""

    def call(*names: str) -> str:
        action(*names)
        return ""

    return call


class Player(ABC):
    def __init__(self, engine_name: str) -> None:
        self.t = Names()
        self._primitives = exports(f"dialects/{engine_name}.sql")
        self._outer: list[dict[str, Named]] = []  # what each open scope will bring back
        self.variables: dict[str, Any] = {
            "t": self.t,
            "engine": self._primitives,
            "table": self.table,
            "view": self.view,
            "store": _silent(self.store),
            "alias": _silent(self.alias),
            "append": _silent(self.append),
            "repeat": self.repeat,
            "when": self.when,
            "scope": self._scope,
            "scalar": self.scalar,
            "constant": self.constant,
        }

    def script(self, template: str, /, **variables: Any) -> str:
        """Play a template. Returns whatever it has outside its named queries."""
        self.t.tables_read.clear()
        return render(template, **{**self.variables, **variables})

    def macros(self, template: str) -> Any:
        """The Jinja macros of a template, imported `with context`."""
        return environment().get_template(template).make_module(self.variables)

    @contextmanager
    def scope(self, *results: str) -> Iterator[list[str]]:
        """Undo what is defined inside, except for the names in `results` and those added to the list."""
        self._outer.append({name: named for name, named in self.t.meanings.items() if name not in results})
        try:
            yield (handed_on := list(results))
        finally:
            outer = self._outer.pop()
            self.t.meanings = outer | {name: self.t.meanings[name] for name in handed_on if name in self.t}

    def table(self, name: str, *, caller: Body, shard_by: str = "", per_shard: bool = False) -> str:
        self._define(name, self._sharded(caller().strip(), shard_by, per_shard, stored=True), stored=True)
        return ""

    def view(self, name: str, *, caller: Body, shard_by: str = "", per_shard: bool = False) -> str:
        self._define(name, self._sharded(caller().strip(), shard_by, per_shard, stored=False), stored=False)
        return ""

    def store(self, name: str) -> None:
        self._define(name, f"select * from {self.t[name]} as {name}", stored=True)

    def alias(self, name: str, other: str) -> None:
        self.t.meanings[name] = self.t.meanings[other]

    @abstractmethod
    def append(self, name: str, part: str) -> None: ...

    def scalar(self, name: str, column: str) -> str:
        return f"(select {column} from {self.t[name]} as {name})"

    def constant(self, sql: str) -> str | None:
        return sql

    @abstractmethod
    def repeat(self, name: str, start: str, *, caller: Body) -> str:
        """The rows of `start`, then `caller(previous round)` until a round is empty.

        Like a view, it may be computed each time that it is read.
        """

    @abstractmethod
    def when(self, condition: Any, *, caller: Body) -> str: ...

    @abstractmethod
    def _define(self, name: str, select: str, *, stored: bool) -> None: ...

    def _sharded(self, select: str, shard_by: str, per_shard: bool, *, stored: bool) -> str:
        if shard_by:
            return str(self._primitives.shard_by(select, shard_by, stored))
        return str(self._primitives.per_shard(select)) if per_shard else select

    def _scope(self, *results: str, caller: Body) -> str:
        with self.scope(*results):
            caller()
        return ""


class Ctes(Player):
    """Collects a script as the `with` clause of one DuckDB query."""

    def __init__(self) -> None:
        super().__init__("duckdb")
        self.variables.update(query=self.query)
        self._ctes: list[str] = []
        self._taken: set[str] = set()

    def clause(self) -> str:
        return "with recursive\n" + ",\n".join(self._ctes) + "\n" if self._ctes else ""

    def query(self, *, caller: Body) -> str:
        """A script and its closing select, as a query whose names end with it."""
        outer = self._ctes, set(self._taken)
        self._ctes = []
        with self.scope():
            select = caller().strip()
        text = self.clause() + select
        self._ctes, self._taken = outer
        return text

    def store(self, name: str) -> None:
        view = f"{self.t[name]} as not materialized "
        if self._ctes and self._ctes[-1].startswith(view):
            self._ctes[-1] = f"{self.t[name]} as materialized {self._ctes[-1].removeprefix(view)}"
        else:
            super().store(name)

    def append(self, name: str, part: str) -> None:
        self._define(name, f"from {self.t[name]} union all from {self.t[part]}", stored=False)

    def repeat(self, name: str, start: str, *, caller: Body) -> str:
        cte = self._fresh(name)
        self._add(name, cte, "as", f"({start.strip()})\nunion all\n({caller(cte).strip()})")
        return ""

    def when(self, condition: Any, *, caller: Body) -> str:
        # DuckDB binds a CTE only if it is read, so the branch not taken costs nothing.
        before = dict(self.t.meanings)
        if condition is not False:
            caller()
        for name, old in before.items():
            if self.t[name] != old.sql and condition is not True:
                choice = f"case when {condition} then '{self.t[name]}' else '{old.sql}' end"
                self._define(name, f"from query_table({choice})", stored=False)
        return ""

    def _define(self, name: str, select: str, *, stored: bool) -> None:
        # Under `with recursive`, DuckDB takes a bare union for a recursion, and casts to its first branch.
        if re.search(r"^union\b| union all from ", select, re.MULTILINE):
            select = f"from (\n{select}\n)"
        self._add(name, self._fresh(name), "as materialized" if stored else "as not materialized", select)

    def _fresh(self, name: str) -> str:
        # The prefix keeps a CTE from hiding one of the caller's tables.
        cte, version = f"__seq_{name}", 1
        while cte in self._taken:
            version += 1
            cte = f"__seq_{name}_{version}"
        self._taken.add(cte)
        return cte

    def _add(self, name: str, cte: str, kind: str, select: str) -> None:
        self._ctes.append(f"{cte} {kind} (\n{select}\n)" if "\n" in select else f"{cte} {kind} ({select})")
        self.t[name] = cte
