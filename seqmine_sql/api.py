"""mine(), and the functions that go on from patterns. docs/analysis.md describes those."""

from typing import Any

from seqmine_sql.analysis.matching import matches, one_pattern, profiles
from seqmine_sql.analysis.mined import comparison, for_rules, least_confidence, rules_of
from seqmine_sql.core.keywords import accepts, pick
from seqmine_sql.core.options import Constraints, Mining
from seqmine_sql.engines import Connection
from seqmine_sql.errors import InputError
from seqmine_sql.input import EventColumns, Reading, read_table
from seqmine_sql.input.dataset import load
from seqmine_sql.mining.patterns import find_patterns
from seqmine_sql.output.table import Table
from seqmine_sql.result import Call, Result
from seqmine_sql.runtime.branch import Branch
from seqmine_sql.runtime.run import Run, start

COUNTING = (Constraints, EventColumns, Reading, Connection)


@accepts(Mining, *COUNTING)
def mine(source: Any = None, **options: Any) -> Result:
    """Find the sequential patterns in rows of (id, time, item).

    `source` is a table name, a file, a data frame or a DuckDB relation. Give `min_support`,
    `min_count` or `top_k`. docs/options.md describes every option.

    >>> rows = [(1, 1, "tea"), (1, 2, "cake"), (2, 1, "tea"), (2, 5, "cake")]
    >>> [row["label"] for row in mine(rows, min_count=2).to_dicts()]
    ['(cake)', '(tea)', '(tea) -> (cake)']
    """
    mining = _mining(options)
    with start(pick(Connection, options)) as trunk:
        lasting = _lasting(trunk, "stream", source)
        inputs = options | {"taxonomy": _lasting(trunk, "taxonomy_stream", options.get("taxonomy"))}
        dataset = load(trunk, lasting, inputs)
        with Branch(trunk) as run:
            return Result(run, find_patterns(run, dataset, mining), Call(lasting, inputs, dataset, mining))


@accepts(*COUNTING)
def match(source: Any = None, pattern: Any = None, **options: Any) -> Table:
    """The ids that contain a pattern, with the time at which each step ends in the earliest match.

    >>> rows = [(1, 1, "tea"), (1, 2, "cake"), (2, 1, "cake"), (2, 5, "tea")]
    >>> match(rows, [["tea"], ["cake"]]).to_dicts()
    [{'id': 1, 'times': [1, 2]}]
    """
    patterns = one_pattern(pattern)
    with start(pick(Connection, options)) as run:
        return matches(run, load(run, source, options), patterns, several=False)


@accepts(*COUNTING)
def match_all(source: Any = None, patterns: Any = None, **options: Any) -> Table:
    """`match` for many patterns: a list of them, a Result, or any source with a `pattern` column."""
    with start(pick(Connection, options)) as run:
        return matches(run, load(run, source, options), patterns, several=True)


@accepts(*COUNTING)
def profile(source: Any = None, patterns: Any = None, **options: Any) -> Table:
    """Count given patterns in a source, with the median and 90th percentile of the time between steps."""
    with start(pick(Connection, options)) as run:
        return profiles(run, load(run, source, options), patterns)


@accepts(Mining, *COUNTING)
def rules(source: Any = None, *, min_confidence: float | str | None = 0, **options: Any) -> Table:
    """Mine, and read each pattern as a rule: after its other steps, how often does the last one follow?"""
    mining, confidence = for_rules(_mining(options)), least_confidence(min_confidence)
    with start(pick(Connection, options)) as run:
        dataset = load(run, source, options)
        find_patterns(run, dataset, mining)
        return rules_of(run, dataset, confidence)


@accepts(Mining, *COUNTING)
def compare(source: Any = None, cohort_col: str | None = None, **options: Any) -> Table:
    """Mine each cohort, and count what is found in every cohort. The widest differences come first."""
    mining = _mining(options)
    if cohort_col is None:
        raise InputError("Give cohort_col, the column that says which cohort an id is in.")
    with start(pick(Connection, options)) as run:
        return comparison(run, load(run, source, options, cohort_col=cohort_col), mining)


def _mining(options: dict[str, Any]) -> Mining:
    mining = pick(Mining, options)
    mining.check(pick(Constraints, options))
    return mining


def _lasting(run: Run, name: str, source: Any) -> Any:
    """A stream can be read only once, so it is stored whole: Result.compare() may want another column."""
    if not hasattr(source, "__arrow_c_stream__") or hasattr(source, "__len__"):
        return source
    with run.scope(name):
        run.create(name, f"select * from {read_table(run, source, Reading()).sql} as stream")
    return run.t[name]
