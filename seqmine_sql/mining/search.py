"""What all four algorithms share: the record of passes, the limit on patterns, and pass 2."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from seqmine_sql.core.keywords import Options
from seqmine_sql.core.options import Pass
from seqmine_sql.errors import TooManyPatterns
from seqmine_sql.runtime.run import Run

MEETINGS_PER_PAIR = 4  # what one possible pair counts for, in rows, when batches are sized
WAYS_OUT = (
    "Raise min_support or min_count; narrow the search with top_k, max_steps, max_items, contains, "
    "starts_with, ends_with or max_gap; or raise max_patterns"
)

type Batch = Callable[[str], str]  # from a column to the SQL condition that it is in the batch


def everything(column: str) -> str:
    return "true"


@dataclass
class Search:
    run: Run
    options: Options
    passes: list[Pass] = field(default_factory=list)
    held: int = 0
    _clock: float = field(default_factory=time.perf_counter)

    @property
    def on(self) -> dict[str, bool]:
        """The conditions that scripts test."""
        conditions: dict[str, bool] = self.run.variables["on"]
        return conditions

    def record(self, k: int, candidates: int, large: int | None, phase: str = "forward") -> None:
        now = time.perf_counter()
        self.passes.append(Pass(k, candidates, large, now - self._clock, large is not None, phase))
        self._clock = now
        if self.options.on_pass:
            self.options.on_pass(self.passes[-1])
        self.check(k, large or 0)
        self.held += large or 0

    def check(self, k: int, more: int) -> None:
        """Stop if `more` patterns, on top of those of earlier passes, are too many."""
        if self.held + more > self.options.max_patterns:
            self.give_up(
                f"Pass {k} brings the frequent patterns to at least {self.held + more:,}, "
                f"past max_patterns ({self.options.max_patterns:,})"
            )

    def give_up(self, reason: str) -> None:
        min_count = int(self.run.scalar("threshold", "least_count"))
        found = f"Earlier passes found {self.held:,} that occur in at least {min_count:,} sequences"
        raise TooManyPatterns(f"{reason}. {found}. {WAYS_OUT}.")

    def count_pairs(
        self, script: str, rows: str, together: str, fan_out: int = 1, n_symbols: int = 0
    ) -> None:
        """Add to `t.large_pairs` what a script finds by joining `rows` to itself on the column `together`.

        It goes a batch of first symbols at a time. Each batch scans all rows, so a script that holds only
        a count for each pair gives `n_symbols`: then more data makes no more batches.
        """
        run, batches = self.run, 1
        most = run.rows[rows] ** 2
        if n_symbols:
            most = min(most, MEETINGS_PER_PAIR * n_symbols**2)
        if fan_out * most > run.engine.pairs_at_once:
            meetings = run.value(run.script("count/pairs_size.sql", rows=rows, together=together))
            batches += fan_out * min(int(meetings), most) // run.engine.pairs_at_once
        for index in range(batches):
            run.script(script, in_batch=_batch(index, batches))
            run.append("large_pairs", "pair_counts")
            if not self.on["rising"]:
                self.check(2, run.rows["large_pairs"])


def _batch(index: int, batches: int) -> Batch:
    return everything if batches == 1 else lambda column: f"{column} % {batches} = {index}"
