"""The papers' synthetic customer sequences."""

import math
import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Unpack

from seqmine_sql.core.keywords import Options, public
from seqmine_sql.core.kinds import Number, Whole
from seqmine_sql.core.options import Connection, Local
from seqmine_sql.core.quoting import identifier
from seqmine_sql.errors import InputError
from seqmine_sql.output import files
from seqmine_sql.output.formats import Rows
from seqmine_sql.output.table import Table
from seqmine_sql.runtime.options import settle
from seqmine_sql.runtime.run import Run, start

# A range of customers is drawn by one thread, so a statement draws a few side by side.
ROWS_PER_RANGE = 500_000
RANGES_PER_STATEMENT = 4
LARGEST = 2**31 - 1


def _mean(what: str, default: float, letter: str) -> Number:
    return Number(f"{what}, on average.", default=default, least=1, most=LARGEST, letter=letter)


class Parameters(Local, total=False):
    """The papers' letters are the short flags."""

    n_sequences: Annotated[int, Whole("Sequences to make.", default=100_000, most=LARGEST, letter="D")]
    mean_transactions: Annotated[float, _mean("Transactions in a sequence", 10, "C")]
    mean_items: Annotated[float, _mean("Items in a transaction", 2.5, "T")]
    pattern_steps: Annotated[float, _mean("Steps in a planted sequence", 4, "S")]
    pattern_items: Annotated[float, _mean("Items in a planted item set", 1.25, "I")]
    n_items: Annotated[int, Whole("Distinct items to draw from.", default=10_000, most=LARGEST, letter="N")]
    n_patterns: Annotated[int, Whole("Planted sequences.", default=5_000, most=LARGEST)]
    n_itemsets: Annotated[int, Whole("Planted item sets.", default=25_000, most=LARGEST)]
    seed: Annotated[int, Whole("The same seed gives the same data.", default=0, least=0, most=LARGEST)]


def _batches(p: Options) -> list[list[tuple[int, int]]]:
    """For each statement, the first and last id of each of its ranges."""
    size = math.ceil(ROWS_PER_RANGE / (p.mean_transactions * p.mean_items))
    ranges = [(at + 1, min(at + size, p.n_sequences)) for at in range(0, p.n_sequences, size)]
    return [ranges[at : at + RANGES_PER_STATEMENT] for at in range(0, len(ranges), RANGES_PER_STATEMENT)]


class Generated(Table):
    """Rows of (id, time, item). Their spmf format is one sequence a line."""

    def __init__(self, run: Run, parameters: Options) -> None:
        super().__init__(run, "generated", "id, time, item")
        self._batches = _batches(parameters)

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


@public
def generate(**options: Unpack[Parameters]) -> Generated:
    """Rows of (id, time, item) in which some sequences were planted. The same seed gives the same rows."""
    p = Options(generate, options)
    with start(p.only(Connection)) as run:
        settle(run, p, mining=False)
        if run.engine.name != "duckdb":
            raise InputError("generate runs only on DuckDB. Write a file, and load that into the database.")
        run.script("generate.sql", part="plant", p=p)
        draw = {"part": "draw", "p": p, "n_tickets": run.rows["tickets"]}
        _fill(run, "generated", (run.script("generate.sql", **draw, ranges=batch) for batch in _batches(p)))
        run.keep_only("generated")
        return Generated(run, p)


def _fill(run: Run, name: str, selects: Iterable[str]) -> None:
    """One statement for each batch, since lists cannot spill to disk."""
    for at, select in enumerate(selects):
        if at == 0:
            run.create(name, select)
        else:
            run.rows[name] += run.engine.insert(run.t[name], select)
