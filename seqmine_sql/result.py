"""What mine() returns."""

import os
from dataclasses import dataclass
from typing import Any, Unpack

from seqmine_sql.analysis.matching import matches, one_pattern, profiles
from seqmine_sql.analysis.mined import comparison, rules_of
from seqmine_sql.core.keywords import Options, public
from seqmine_sql.core.options import Question, Rules, Share, Significant, SortBy
from seqmine_sql.findings import Findings
from seqmine_sql.input import Relation
from seqmine_sql.input.dataset import Dataset, check_measurable, load
from seqmine_sql.mining.patterns import ORDER, Outcome
from seqmine_sql.output.table import Table
from seqmine_sql.runtime.branch import Branch
from seqmine_sql.runtime.options import settle
lazy from seqmine_sql.report import Report
lazy from seqmine_sql.report.patterns import report_on


@dataclass(frozen=True)
class Call:
    """What mine() was given, and what it made of that."""

    source: Any
    options: Options
    dataset: Dataset


class Result(Table):
    """The patterns of one run, with how it went: `n_sequences`, `min_count` and `passes`.

    Its analyses are the functions of the same names, on the run's own source and with its options.
    Each gives a table of its own, which may outlive the result.
    """

    def __init__(self, run: Branch, outcome: Outcome, call: Call) -> None:
        super().__init__(run, "patterns", ORDER)
        self.n_sequences = outcome.n_sequences
        self.min_count = outcome.min_count
        self.passes = outcome.passes
        self._call = call

    def match(self, pattern: Any) -> Table:
        """The ids that contain a pattern, such as `[["a"], ["b", "c"]]`, with the time of each step."""
        with self._branch() as run:
            return matches(run, self._call.dataset, one_pattern(pattern), several=False)

    def match_all(self, patterns: Any = None) -> Table:
        """`match` for every pattern of this result, or for others."""
        with self._branch() as run:
            return matches(run, self._call.dataset, self._own_unless(patterns), several=True)

    def profile(self, patterns: Any = None) -> Table:
        """The patterns of this result, or others, with their counts and the time between their steps."""
        with self._branch() as run:
            check_measurable(run, self._call.dataset, self._call.options)
            return profiles(run, self._call.dataset, self._own_unless(patterns))

    def rules(
        self, min_confidence: Share = 0, *, sort_by: SortBy = "support", top_k: int | None = None
    ) -> Table:
        """Each pattern of several steps as a rule, with its confidence and lift."""
        with self._branch() as run:
            given = self._call.options.given | {"min_confidence": min_confidence, "sort_by": sort_by}
            options = settle(run, Options(Rules, given if top_k is None else given | {"top_k": top_k}))
            return rules_of(run, self._call.dataset, options, mined=self._call.options.top_k is None)

    def compare(self, cohort_col: str) -> Table:
        """Mine each cohort with this run's options. The source is read again, for that column."""
        with self._branch() as run:
            dataset = load(run, self._call.source, self._call.options, cohort_col=cohort_col)
            return comparison(run, dataset, self._call.options)

    @public
    def significant(self, **question: Unpack[Question]) -> Findings:
        """Which of its patterns are more than chance. Its `keep`, `top_k` and algorithm play no part."""
        call = self._call
        given = call.options.but(keep=None, top_k=None, algorithm=None, stride=None, next_length=None).given
        with self._branch() as run:
            options, dataset = settle(run, Options(Significant, {**given, **question})), call.dataset
            if options.on["cohorts"] or options.on["lookback"]:  # which the first reading did not provide for
                dataset = load(run, call.source, options, cohort_col=options.cohort_col)
            return Findings(run, call.source, dataset, options)

    def plot(self, path: str | os.PathLike[str] | None = None) -> Report:
        """One self-contained page, which a notebook shows. With `path` it is written there too."""
        with self._branch() as run:
            report = report_on(run, self, self._call.source, self._call.options)
            run.close()
        if path is not None:
            report.write(path)
        return report

    def summary(self) -> str:
        return (
            f"{len(self):,} pattern{'' if len(self) == 1 else 's'} in at least "
            f"{self.min_count:,} of {self.n_sequences:,} sequences"
        )

    def __repr__(self) -> str:
        title, newline, rows = super().__repr__().partition("\n")
        return f"<Result: {self.summary()}{', closed' if title.endswith('closed>') else ''}>{newline}{rows}"

    def _branch(self) -> Branch:
        self.sql()  # refuses if the result is closed
        run = Branch(self._run)
        run.t["patterns"] = self._run.t["patterns"]
        return run

    def _own_unless(self, patterns: Any) -> Any:
        return Relation(self._run.t["patterns"], self._types) if patterns is None else patterns
