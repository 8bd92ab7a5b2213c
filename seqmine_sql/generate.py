"""The papers' synthetic customer sequences."""

import math
from dataclasses import dataclass, fields
from typing import Any

from seqmine_sql.engines import Connection
from seqmine_sql.errors import InputError
from seqmine_sql.keywords import accepts, pick
from seqmine_sql.run import start
from seqmine_sql.table import Table

# A range of customers is drawn by one thread, so a statement draws a few side by side.
ROWS_PER_RANGE = 500_000
RANGES_PER_STATEMENT = 4
LARGEST = 2**31 - 1


@dataclass(frozen=True)
class Parameters:
    n_sequences: int = 100_000  # D
    mean_transactions: float = 10  # C
    mean_items: float = 2.5  # T
    pattern_steps: float = 4  # S
    pattern_items: float = 1.25  # I
    n_items: int = 10_000  # N
    n_patterns: int = 5_000  # N_S
    n_itemsets: int = 25_000  # N_I
    seed: int = 0

    def __post_init__(self) -> None:
        for field in fields(self):
            value, least = getattr(self, field.name), 0 if field.name == "seed" else 1
            kind, types = ("a whole number", (int,)) if field.type is int else ("a number", (int, float))
            if isinstance(value, bool) or not isinstance(value, types) or not least <= value <= LARGEST:
                raise InputError(f"{field.name} must be {kind} from {least} to {LARGEST:,}, not {value!r}.")


@accepts(Parameters, Connection)
def generate(**options: Any) -> Table:
    """Rows of (id, time, item) in which some sequences were planted. The same seed gives the same rows."""
    p = pick(Parameters, options)
    with start(pick(Connection, options)) as run:
        if run.engine.name != "duckdb":
            raise InputError("generate runs only on DuckDB. Write a file, and load that into the database.")
        run.script("generate.sql", part="plant", p=p)
        size = math.ceil(ROWS_PER_RANGE / (p.mean_transactions * p.mean_items))
        ranges = [
            (first, min(first + size - 1, p.n_sequences)) for first in range(1, p.n_sequences + 1, size)
        ]
        for at in range(0, len(ranges), RANGES_PER_STATEMENT):
            batch = ranges[at : at + RANGES_PER_STATEMENT]
            select = run.script("generate.sql", part="draw", p=p, ranges=batch, n_tickets=run.rows["tickets"])
            if at == 0:
                run.create("generated", select)
            else:
                run.rows["generated"] += run.engine.insert(run.t["generated"], select)
        run.keep_only("generated")
        return Table(run, "generated", "id, time, item")
