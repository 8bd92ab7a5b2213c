"""What significant() returns."""

from seqmine_sql.analysis.significant import ORDER, Group, find_significant
from seqmine_sql.core.keywords import Options
from seqmine_sql.input.dataset import Dataset
from seqmine_sql.output.table import Table
from seqmine_sql.runtime.run import Run


class Findings(Table):
    """The patterns that are more than chance, strongest first.

    `n_sequences` counts the cases, and `min_count` is the threshold: with cohorts, the lowest of theirs.
    """

    def __init__(self, run: Run, dataset: Dataset, options: Options) -> None:
        self._groups: list[Group] = find_significant(run, dataset, options)
        self._dataset, self._options = dataset, options
        super().__init__(run, "findings", ORDER)
        self.n_sequences = sum(group.n_sequences for group in self._groups)
        self.min_count = min(group.min_count for group in self._groups)

    def summary(self) -> str:
        """What was searched and what came of it, in a sentence or two."""
        options, groups = self._options, self._groups
        what = "finding" if options.given.get("keep") is None else "significant pattern"
        found = f"{len(self):,} {what}{'' if len(self) == 1 else 's'}" if self else "Nothing beyond chance"
        cases = "sequences" if options.outcome is None else "sequences with the outcome"
        where = " and ".join(f"{group.min_count:,} of {group.n_sequences:,}" for group in groups[:4])
        if len(groups) > 4:
            where = f"{self.min_count:,} to {max(group.min_count for group in groups):,}"
        cases += f" of {'the two' if len(groups) == 2 else len(groups)} cohorts" * (len(groups) > 1)
        n_frequent = sum(group.n_frequent for group in groups)
        sentences = [f"{found} among {n_frequent:,} patterns in at least {where} {cases}."]
        if not options.on["threshold"]:
            sentences.append("That threshold was chosen; set min_count or min_support for another.")
        if n := groups[0].n_unmatched:
            sentences.append(f"For {n:,} of them no comparable history was left, so they are no evidence.")
        return " ".join(sentences)
