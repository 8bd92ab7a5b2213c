"""The analyses that start from mined patterns: rules, and the comparison of cohorts."""

from seqmine_sql.analysis.matching import answer, refuse
from seqmine_sql.core.keywords import Options
from seqmine_sql.input.dataset import Dataset
from seqmine_sql.mining.patterns import find_patterns
from seqmine_sql.output.table import Table
from seqmine_sql.runtime.options import settle
from seqmine_sql.runtime.run import Run


def rules_of(run: Run, dataset: Dataset, options: Options, *, mined: bool = False) -> Table:
    """`mined` says that `t.patterns` already has every pattern at the threshold."""
    n_patterns = options.settled["first_patterns"]
    while True:
        if not mined:
            find_patterns(run, dataset, settle(run, options.but(top_k=n_patterns)))
        settle(run, options)
        run.script("analysis/rule_parts.sql")
        run.script("analysis/measure_rules.sql", detail=None)
        run.script("analysis/rules.sql")
        has_more = options.on["in_rounds"] and not mined and run.rows["patterns"] == n_patterns
        if not has_more or run.rows["answer"] == options.top_k:
            return answer(run, "__place")
        n_patterns *= 10


def comparison(run: Run, dataset: Dataset, options: Options) -> Table:
    """`t.source` has a cohort column."""
    run.script("analysis/cohorts.sql")
    refuse(run, "torn")
    # An empty source is mined too, which gives the answer its types.
    for number in range(1, max(run.rows["cohorts"], 1) + 1):
        with run.scope("patterns"):
            run.script("analysis/one_cohort.sql", number=number)
            find_patterns(run, dataset, options)
        run.append("frequent", "patterns")
    run.script("analysis/compare.sql", detail=None)
    return answer(run, "__contrast desc, __n_items, __ordinal, __cohort")
