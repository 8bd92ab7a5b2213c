"""What mine() returns."""

from seqmine_sql.mining import ORDER, Outcome
from seqmine_sql.run import Run
from seqmine_sql.table import Table


class Result(Table):
    """The patterns of one run, with how it went: `n_sequences`, `min_count` and `passes`."""

    def __init__(self, run: Run, outcome: Outcome) -> None:
        super().__init__(run, "patterns", ORDER)
        self.n_sequences = outcome.n_sequences
        self.min_count = outcome.min_count
        self.passes = outcome.passes

    def summary(self) -> str:
        return (
            f"{len(self):,} pattern{'' if len(self) == 1 else 's'} in at least "
            f"{self.min_count:,} of {self.n_sequences:,} sequences"
        )
