"""The two ways to play a script from sql/: as work tables in a run, or as CTEs in a macro.

A script is a series of named queries, and reads earlier ones through `t`:

    {% call table("items") %}
    select item, count(*) as n from {{ t.events }} group by item
    {% endcall %}

A name can be defined again; the new query may still read the old one. `{% call when(condition) %}`
makes a stretch of script optional. In a run the condition is a bool; in a macro it is SQL on the
macro's arguments.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from seqmine_sql.core.templates import render

Body = Callable[..., str]


class Names:
    """`t` in the templates: the SQL that each table's name stands for at present."""

    def __getitem__(self, name: str) -> str:
        return str(vars(self)[name])

    def __setitem__(self, name: str, sql: str) -> None:
        vars(self)[name] = sql

    def __delitem__(self, name: str) -> None:
        del vars(self)[name]

    def __contains__(self, name: str) -> bool:
        return name in vars(self)


class Player(ABC):
    def __init__(self, dialect: str) -> None:
        self.t = Names()
        self.variables: dict[str, Any] = {
            "t": self.t,
            "dialect": dialect,
            "table": self.table,
            "view": self.view,
            "repeat": self.repeat,
            "when": self.when,
            "scalar": self.scalar,
        }

    def script(self, template: str, /, **variables: Any) -> str:
        """Play a template. Returns whatever it has outside its named queries."""
        return render(template, **{**self.variables, **variables})

    def scalar(self, name: str, column: str) -> str:
        """SQL for a number in a table of one row."""
        return f"(select {column} from {self.t[name]} as {name})"

    @abstractmethod
    def table(self, name: str, *, caller: Body) -> str:
        """A query that is computed once."""

    @abstractmethod
    def view(self, name: str, *, caller: Body) -> str:
        """A query that is computed where it is read."""

    @abstractmethod
    def repeat(self, name: str, start: str, *, caller: Body) -> str:
        """Recursion: the rows of `start`, then `caller(previous round)` until a round is empty.

        Like a view, it may be computed each time that it is read.
        """

    @abstractmethod
    def when(self, condition: Any, *, caller: Body) -> str:
        """A stretch of script that applies only under a condition."""


class Ctes(Player):
    """Collects a script as the `with` clause of one DuckDB query."""

    def __init__(self) -> None:
        super().__init__("duckdb")
        self.variables.update(query=self.query, scope=self.scope)
        self._ctes: list[str] = []
        self._taken: set[str] = set()

    def clause(self) -> str:
        return "with recursive\n" + ",\n\n".join(self._ctes) + "\n" if self._ctes else ""

    def query(self, *, caller: Body) -> str:
        """A script and its closing select, as a query whose names end with it."""
        outer = self._ctes, set(self._taken), dict(vars(self.t))
        self._ctes = []
        select = caller().strip()
        text = self.clause() + select
        self._ctes, self._taken, self.t.__dict__ = outer
        return text

    def scope(self, *results: str, caller: Body) -> str:
        """Undo what is defined inside, except for the names in `results`."""
        outer = dict(vars(self.t))
        caller()
        self.t.__dict__ = outer | {name: self.t[name] for name in results}
        return ""

    def table(self, name: str, *, caller: Body) -> str:
        return self._add(name, self._fresh(name), "as materialized", _plain(caller()))

    def view(self, name: str, *, caller: Body) -> str:
        return self._add(name, self._fresh(name), "as not materialized", _plain(caller()))

    def repeat(self, name: str, start: str, *, caller: Body) -> str:
        cte = self._fresh(name)
        return self._add(name, cte, "as", f"({start.strip()})\nunion all\n({caller(cte).strip()})")

    def when(self, condition: Any, *, caller: Body) -> str:
        # DuckDB binds a CTE only if it is read, so the branch not taken costs nothing.
        before = dict(vars(self.t))
        if condition is not False:
            caller()
        for name, old in before.items():
            if self.t[name] != old and condition is not True:
                choice = f"from query_table(case when {condition} then '{self.t[name]}' else '{old}' end)"
                self._add(name, self._fresh(name), "as not materialized", choice)
        return ""

    def _fresh(self, name: str) -> str:
        # The prefix keeps a CTE from hiding one of the caller's tables.
        cte, version = f"__seq_{name}", 1
        while cte in self._taken:
            version += 1
            cte = f"__seq_{name}_{version}"
        self._taken.add(cte)
        return cte

    def _add(self, name: str, cte: str, kind: str, select: str) -> str:
        self._ctes.append(f"{cte} {kind} (\n{select.strip()}\n)")
        self.t[name] = cte
        return ""


def _plain(select: str) -> str:
    """Under `with recursive`, DuckDB takes a bare union for a recursion, and casts to its first branch."""
    is_union = re.search(r"^union\b| union all from ", select, re.MULTILINE)
    return f"from (\n{select.strip()}\n)" if is_union else select
