"""What significant() returns."""

import os
from collections.abc import Iterator
from typing import Any

from seqmine_sql.analysis.significant import FEWEST, ORDER, Group, find_significant
from seqmine_sql.core.keywords import Options
from seqmine_sql.input.dataset import Dataset
from seqmine_sql.output.table import Table
from seqmine_sql.runtime.run import Run
lazy from seqmine_sql.report import Report
lazy from seqmine_sql.report.findings import Study, report_on

_ENOUGH = 40  # sequences, with fewer of which hardly a pattern can pass


class Findings(Table):
    """The patterns that are more than chance, strongest first.

    `n_sequences` counts the cases, and `min_count` is the threshold: with cohorts, the lowest of theirs.
    """

    def __init__(self, run: Run, source: Any, dataset: Dataset, options: Options) -> None:
        self._groups: list[Group] = find_significant(run, dataset, options)
        self._source, self._dataset, self._options = source, dataset, options
        super().__init__(run, "findings", ORDER)
        self.n_sequences = sum(group.n_sequences for group in self._groups)
        self.min_count = min(group.min_count for group in self._groups)

    def plot(self, path: str | os.PathLike[str] | None = None) -> Report:
        """One self-contained page, which a notebook shows. With `path` it is written there too."""
        study = Study(self._source, self._dataset, self._options, self._groups)
        report = report_on(self._run, study, self._rows(), self.summary())
        if path is not None:
            report.write(path)
        return report

    def summary(self) -> str:
        """What was searched and what came of it, a sentence to a line. If nothing did, what might help."""
        return "\n".join(self._sentences())

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n{self.summary()}"

    def _sentences(self) -> Iterator[str]:
        options, groups = self._options, self._groups
        cases = " with the outcome" * (options.outcome is not None)
        largest = max(groups, key=lambda group: group.n_sequences)
        searched = [group for group in groups if group.n_sequences >= max(group.min_count, 1)]
        if not searched:
            holder = "the largest cohort" if len(groups) > 1 else "the source"
            size = f"{holder} has {_counted(largest.n_sequences, 'sequence')}{cases}"
            why = f"fewer than the threshold of {largest.min_count:,}"
            if largest.n_sequences < _ENOUGH:
                why = "too few to tell a pattern from chance"
            yield f"Nothing was tested: {size}, {why}."
            return

        counts = sorted({group.min_count for group in searched})
        where = f"in at least {counts[0]:,} of {_counted(self.n_sequences, 'sequence')}{cases}"
        if len(groups) > 1:
            lower = f"{counts[0]:,} to " * (len(counts) > 1)
            where = f"in at least {lower}{_counted(counts[-1], 'sequence')} of one of {len(groups):,} cohorts"
        found = _counted(len(self), "significant pattern" if "keep" in options.given else "finding")
        if not self:
            found = "Nothing beyond chance"
        elif len(self) == options.top_k:
            found = f"The top {found}"
        if n_frequent := sum(group.n_frequent for group in groups):
            yield f"{found} among {_counted(n_frequent, 'pattern')} {where}."
        else:
            yield f"Nothing was tested: no pattern is {where}."

        if not options.on["threshold"]:
            yield "That threshold was chosen; set min_count or min_support for another."
        if n := len(groups) - len(searched):
            yield f"{_counted(n, 'cohort')} had fewer sequences than that, and served only for comparison."
        if n := groups[0].n_unmatched:
            yield f"{_counted(n, 'sequence')}{cases} had no comparable history, and gave no evidence."
        if not self:
            yield from self._advice(largest)

    def _advice(self, largest: Group) -> Iterator[str]:
        on = self._options.on
        if largest.n_sequences < _ENOUGH:
            yield f"That is little data: a finding needs about {_ENOUGH // 2} to {_ENOUGH} sequences."
            return
        if largest.min_count > FEWEST:
            pairs = " Setting max_items to 2 keeps that affordable." * (self._options.max_items > 2)
            yield f"For rarer patterns, try a lower min_count.{pairs}"
        if not any(group.n_frequent for group in self._groups):
            return
        if on["outcome"] and not on["lookback"]:
            yield "If only what came shortly before the outcome matters, try a lookback."
        if not on["bounded"]:
            yield "Long sequences hold most orders by chance. For steps that follow closely, try a max_gap."


def _counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'s' * (n != 1)}"
