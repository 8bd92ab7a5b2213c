"""The analyses that start from mined patterns: rules, and the comparison of cohorts."""

from dataclasses import replace
from decimal import Decimal
from numbers import Real

from seqmine_sql.analysis.matching import answer, refuse, route
from seqmine_sql.core.options import Mining, _number
from seqmine_sql.core.quoting import literal
from seqmine_sql.errors import InputError
from seqmine_sql.input.dataset import Dataset
from seqmine_sql.mining.patterns import find_patterns
from seqmine_sql.output.table import Table
from seqmine_sql.runtime.run import Run


def least_confidence(given: Real | Decimal | float | str | None) -> float:
    value = 0.0 if given is None else _number(given, "min_confidence")
    if not 0 <= value <= 1:
        raise InputError(
            f"min_confidence is {given!r}, but must be a fraction from 0 to 1, such as 0.5 or 50%."
        )
    return value


def for_rules(options: Mining) -> Mining:
    """top_k counts only patterns that make a rule. Without it single steps stay: rules need their counts."""
    if 1 in (options.max_steps, options.max_items):
        raise InputError("A rule has at least two steps, so max_steps and max_items cannot be 1.")
    return options if options.top_k is None else replace(options, min_steps=max(options.min_steps, 2))


def rules_of(run: Run, dataset: Dataset, confidence: float) -> Table:
    """The rules of `t.patterns`."""
    run.script("analysis/rule_parts.sql")
    if run.rows["requested"]:
        run.script("analysis/recount.sql", route=route(dataset), detail=None)
    run.script("analysis/rules.sql", least_confidence=literal(confidence))
    return answer(run, "support_count desc, __n_items, __place")


def comparison(run: Run, dataset: Dataset, options: Mining) -> Table:
    """`t.source` has a cohort column."""
    run.script("analysis/cohorts.sql")
    refuse(run, "torn", " Give every row of an id the same cohort, or add the cohort column to id_col.")
    # An empty source is mined too, which gives the answer its types.
    for number in range(1, max(run.rows["cohorts"], 1) + 1):
        with run.scope("patterns"):
            run.script("analysis/one_cohort.sql", number=number)
            find_patterns(run, dataset, options)
        run.append("frequent", "patterns")
    run.script("analysis/compare.sql", route=route(dataset), detail=None)
    return answer(run, "__contrast desc, __n_items, __place, __cohort")
