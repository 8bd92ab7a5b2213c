"""mine()."""

from typing import Any

from seqmine_sql.dataset import load
from seqmine_sql.engines import Connection
from seqmine_sql.keywords import accepts, pick
from seqmine_sql.mining import find_patterns
from seqmine_sql.options import Constraints, Mining
from seqmine_sql.result import Result
from seqmine_sql.run import start
from seqmine_sql.sources import EventColumns, Reading


@accepts(Mining, Constraints, EventColumns, Reading, Connection)
def mine(source: Any = None, **options: Any) -> Result:
    """Find the sequential patterns in rows of (id, time, item).

    `source` is a table name, a file, a data frame or a DuckDB relation. Give `min_support`,
    `min_count` or `top_k`. docs/options.md describes every option.

    >>> rows = [(1, 1, "tea"), (1, 2, "cake"), (2, 1, "tea"), (2, 5, "cake")]
    >>> [row["label"] for row in mine(rows, min_count=2).to_dicts()]
    ['(cake)', '(tea)', '(tea) -> (cake)']
    """
    mining = pick(Mining, options)
    mining.check(pick(Constraints, options))
    with start(pick(Connection, options)) as run:
        dataset = load(run, source, options)
        return Result(run, find_patterns(run, dataset, mining))
