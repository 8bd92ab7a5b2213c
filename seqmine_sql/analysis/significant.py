"""Patterns that are more than chance: mine the cases, and count their controls beside them.

The question decides what cases and controls are. docs/significant.md has the test.
"""

from dataclasses import dataclass

from seqmine_sql.analysis.matching import refuse
from seqmine_sql.core.keywords import Options
from seqmine_sql.core.options import Search, Searching
from seqmine_sql.input.dataset import Dataset
from seqmine_sql.mining.patterns import find_patterns
from seqmine_sql.runtime.options import settle
from seqmine_sql.runtime.run import Run

# With no threshold: the lowest that gives fewer than AFFORDED patterns, but at least FEWEST sequences.
AFFORDED, FEWEST = 50_000, 5
ORDER = "__score desc, n_items, __cohort, __ordinal"


@dataclass(frozen=True)
class Group:
    """The cases of one search: all sequences, one cohort's, or those with the outcome."""

    n_sequences: int
    min_count: int
    n_frequent: int
    n_unmatched: int = 0  # of an outcome's cases, those for which no comparable history was left


def find_significant(run: Run, dataset: Dataset, options: Options) -> list[Group]:
    """Makes `t.findings`, which sorts by ORDER. For cohorts, `t.source` has that column."""
    groups = []
    with run.scope("findings"):
        if options.cohort_col is not None:
            run.script("analysis/cohorts.sql")
            refuse(run, "torn")
            run.script("significant/two_cohorts.sql")
            refuse(run, "alone")
        n_groups = run.rows.get("cohorts", 1)
        run.script("significant/search_space.sql", n_tests=n_groups)
        for number in range(1, n_groups + 1):
            with run.scope("patterns"):
                groups.append(_search(run, dataset, options, number))
                run.script("significant/of_cohort.sql", number=number)
            run.append("found_in_all", "patterns")
        settle(run, options)
        run.script("significant/answer.sql")
    return groups


def _search(run: Run, dataset: Dataset, options: Options, number: int) -> Group:
    settle(run, options)
    n_unmatched = 0
    if options.cohort_col is not None:
        against = "others"
        run.script("significant/cohort.sql", number=number)
    else:
        against = "shuffled" if options.outcome is None else "matched"
        with run.scope("source", "controls", "matching"):
            run.script("significant/sequences.sql")
            run.script(f"significant/{'shuffle' if options.outcome is None else 'outcome'}.sql")
        if options.outcome is not None:
            refuse(run, "matching")
            n_unmatched = int(run.scalar("matching", "n_unmatched"))

    tested = Options(Search, options.given).but(against=against, top_k=None)
    if not options.on["threshold"]:
        tested = tested.but(min_count=_affordable(run, dataset, options))
    outcome = find_patterns(run, dataset, settle(run, tested))
    n_frequent = sum(done.large or 0 for done in outcome.passes)
    return Group(outcome.n_sequences, outcome.min_count, n_frequent, n_unmatched)


def _affordable(run: Run, dataset: Dataset, options: Options) -> int:
    trial = options.only(Searching).but(
        top_k=AFFORDED, keep=None, min_steps=None, min_interest=None, on_pass=None
    )
    with run.scope():
        find_patterns(run, dataset, settle(run, trial))
        return int(run.value(run.script("significant/afford.sql", AFFORDED=AFFORDED, FEWEST=FEWEST)))
