"""Keeps a run's trace from being replayed on other data.

The trace holds the passes and the counts of its own run, and would give other rows a wrong answer. So it
gets a guard for each source: a table that can be made only while the source has the same rows.
"""

import os
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from seqmine_sql.core.quoting import identifier

if TYPE_CHECKING:
    from seqmine_sql.engines.base import Engine

UPLOADED = "This script cannot be replayed: it reads a source from outside the database."
CHANGED = "The data has changed since this script was made for it. Make a new one with --show-sql."


def afresh(statement: str) -> list[str]:
    """A traced statement for a script, where it must not leave standing what an earlier replay made."""
    made = re.match(r"create (?:temp |unlogged )?(table|view) (.*?\bseqmine_\w+) (as|using)\b", statement)
    return [f"drop {made[1]} if exists {made[2]}", statement] if made else [statement]


class Replay:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._guards: list[str] = []

    def pin(self, source: str, columns: Mapping[str, str]) -> None:
        """Trace the guard of a source. The run itself only takes the fingerprint."""
        engine = self._engine
        rows = engine.native(f"select {', '.join(map(identifier, columns))} from {source} as source")
        fingerprint = f"concat(count(*), ':', coalesce(sum({engine.digest(columns)}), 0))"
        [(now,)] = engine.fetch_aside(f"select {fingerprint} from ({rows}) as source")
        self._guard(f"select {fingerprint} = '{now}' as unchanged\nfrom ({rows}) as source", CHANGED)

    def forbid(self) -> None:
        """For rows that were sent to the engine, which the trace does not hold."""
        self._guard("select false as unchanged", UPLOADED)

    def _guard(self, select: str, complaint: str) -> None:
        self._guards.append(guard := f"seqmine_{os.urandom(4).hex()}_source_unchanged")
        self._engine.trace(self._engine.create_guard(guard, select, complaint))

    def guarded(self, table: str) -> str:
        """A table that cannot be read without the guards, since a shell goes on after an error."""
        checks = " and ".join(f"exists (select 1 from {guard})" for guard in self._guards)
        return f"(select * from {table} where {checks}) as answer" if checks else table
