"""The papers' synthetic customer sequences."""

import math
import os
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

from seqmine_sql.core.keywords import accepts, pick
from seqmine_sql.core.quoting import identifier
from seqmine_sql.engines import Connection
from seqmine_sql.errors import InputError
from seqmine_sql.output import files
from seqmine_sql.output.formats import Rows
from seqmine_sql.output.table import Table
from seqmine_sql.runtime.run import Run, start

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

    def batches(self) -> list[list[tuple[int, int]]]:
        """For each statement, the first and last id of each of its ranges."""
        size = math.ceil(ROWS_PER_RANGE / (self.mean_transactions * self.mean_items))
        ranges = [(at + 1, min(at + size, self.n_sequences)) for at in range(0, self.n_sequences, size)]
        return [ranges[at : at + RANGES_PER_STATEMENT] for at in range(0, len(ranges), RANGES_PER_STATEMENT)]


class Generated(Table):
    """Rows of (id, time, item). Their spmf format is one sequence a line."""

    def __init__(self, run: Run, parameters: Parameters) -> None:
        super().__init__(run, "generated", "id, time, item")
        self._batches = parameters.batches()

    def write(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        if files.format_for(path, format) == "spmf":
            files.write(self._spmf_lines(), path, "csv")
        else:
            super().write(path, format)

    def show(self, format: str = "table") -> None:
        if format == "spmf":
            files.show(self._spmf_lines(), "csv")
        else:
            super().show(format)

    def _spmf_lines(self) -> Rows:
        """As CSV of one column. An SPMF file has no header, so the first line is the column's name."""
        rows, run = self._rows(), self._run
        _fill(
            run, "lines", (run.script("generate.sql", part="spmf", ranges=batch) for batch in self._batches)
        )
        first = run.value(f"select line from {run.t['lines']} where id = 1")
        others = f"(select id, line as {identifier(first)} from {run.t['lines']} where id > 1)"
        return replace(rows, table=others, order="id", types={first: "VARCHAR"})


@accepts(Parameters, Connection)
def generate(**options: Any) -> Generated:
    """Rows of (id, time, item) in which some sequences were planted. The same seed gives the same rows."""
    p = pick(Parameters, options)
    with start(pick(Connection, options)) as run:
        if run.engine.name != "duckdb":
            raise InputError("generate runs only on DuckDB. Write a file, and load that into the database.")
        run.script("generate.sql", part="plant", p=p)
        draw = {"part": "draw", "p": p, "n_tickets": run.rows["tickets"]}
        _fill(run, "generated", (run.script("generate.sql", **draw, ranges=batch) for batch in p.batches()))
        run.keep_only("generated")
        return Generated(run, p)


def _fill(run: Run, name: str, selects: Iterable[str]) -> None:
    """One statement for each batch, since lists cannot spill to disk."""
    for at, select in enumerate(selects):
        if at == 0:
            run.create(name, select)
        else:
            run.rows[name] += run.engine.insert(run.t[name], select)
