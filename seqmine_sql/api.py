"""mine(), and the functions that go on from patterns. docs/analysis.md describes those."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Unpack

from seqmine_sql.analysis.matching import matches, one_pattern, profiles
from seqmine_sql.analysis.mined import comparison, rules_of
from seqmine_sql.core.keywords import Options, public
from seqmine_sql.core.options import CohortCol, Connection, Counting, Opening, Rules, Searching, Significant
from seqmine_sql.findings import Findings
from seqmine_sql.input import read_table
from seqmine_sql.input.dataset import load
from seqmine_sql.mining.patterns import find_patterns
from seqmine_sql.output.table import Table
from seqmine_sql.result import Call, Result
from seqmine_sql.runtime.branch import Branch
from seqmine_sql.runtime.options import settle
from seqmine_sql.runtime.run import Run, start


@public
def mine(source: Any = None, **options: Unpack[Searching]) -> Result:
    """Find the sequential patterns in rows of (id, time, item).

    `source` is a table name, a file, a data frame or a DuckDB relation. Give `min_support`,
    `min_count` or `top_k`. docs/options.md describes every option.

    >>> rows = [(1, 1, "tea"), (1, 2, "cake"), (2, 1, "tea"), (2, 5, "cake")]
    >>> [row["label"] for row in mine(rows, min_count=2).to_dicts()]
    ['(cake)', '(tea)', '(tea) -> (cake)']
    """
    with _started(mine, options) as (trunk, given):
        source = _lasting(trunk, "stream", source)
        if given.taxonomy is not None:
            given.given["taxonomy"] = _lasting(trunk, "taxonomy_stream", given.taxonomy)
        dataset = load(trunk, source, given)
        with Branch(trunk) as run:
            return Result(run, find_patterns(run, dataset, given), Call(source, given, dataset))


@public
def match(source: Any = None, pattern: Any = None, **options: Unpack[Counting]) -> Table:
    """The ids that contain a pattern, with the time at which each step ends in the earliest match.

    >>> rows = [(1, 1, "tea"), (1, 2, "cake"), (2, 1, "cake"), (2, 5, "tea")]
    >>> match(rows, [["tea"], ["cake"]]).to_dicts()
    [{'id': 1, 'times': [1, 2]}]
    """
    patterns = one_pattern(pattern)
    with _started(match, options) as (run, given):
        return matches(run, load(run, source, given), patterns, several=False)


@public
def match_all(source: Any = None, patterns: Any = None, **options: Unpack[Counting]) -> Table:
    """`match` for many patterns: a list of them, a Result, or any source with a `pattern` column."""
    with _started(match_all, options) as (run, given):
        return matches(run, load(run, source, given), patterns, several=True)


@public
def profile(source: Any = None, patterns: Any = None, **options: Unpack[Counting]) -> Table:
    """Count given patterns in a source, with the median and 90th percentile of the time between steps."""
    with _started(profile, options) as (run, given):
        return profiles(run, load(run, source, given, measured=True), patterns)


@public
def rules(source: Any = None, **options: Unpack[Rules]) -> Table:
    """Mine, and read each pattern as a rule: after its other steps, how often does the last one follow?"""
    with _started(rules, options) as (run, given):
        return rules_of(run, load(run, source, given), given)


@public
def compare(source: Any = None, cohort_col: CohortCol = None, **options: Unpack[Searching]) -> Table:
    """Mine each cohort, and count what is found in every cohort. The widest differences come first."""
    with _started(compare, {**options, "cohort_col": cohort_col}) as (run, given):
        return comparison(run, load(run, source, given, cohort_col=given.cohort_col), given)


@public
def significant(source: Any = None, **options: Unpack[Significant]) -> Findings:
    """The few patterns that are more than chance, strongest first.

    It asks which orders are more common than in shuffled sequences; or with `cohort_col`, what sets a cohort
    apart; or with `outcome`, what comes before that item. docs/significant.md says what the test assumes.

    >>> rows = [(n, day, item) for n in range(50) for day, item in enumerate(["tea", "cake"])]
    >>> [row["label"] for row in significant(rows)]
    ['(tea) -> (cake)']
    """
    with _started(significant, options) as (run, given):
        dataset = load(run, source, given, cohort_col=given.cohort_col)
        return Findings(run, source, dataset, given)


@contextmanager
def _started(function: Callable[..., Any], arguments: Mapping[str, Any]) -> Iterator[tuple[Run, Options]]:
    options = Options(function, arguments)
    with start(options.only(Connection)) as run:
        yield run, settle(run, options)


def _lasting(run: Run, name: str, source: Any) -> Any:
    """A stream can be read only once, so it is stored whole: Result.compare() may want another column."""
    if not hasattr(source, "__arrow_c_stream__") or hasattr(source, "__len__"):
        return source
    with run.scope(name):
        run.create(name, f"select * from {read_table(run, source, Options(Opening, {})).sql} as stream")
    return run.t[name]
