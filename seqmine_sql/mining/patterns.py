"""From a loaded dataset to its patterns: count the items, run the algorithm, and cut the answer to size."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from seqmine_sql.core.keywords import Options
from seqmine_sql.core.options import Pass
from seqmine_sql.input.dataset import Dataset
from seqmine_sql.mining import DRIVERS
from seqmine_sql.mining.search import Search
from seqmine_sql.runtime.options import settle
from seqmine_sql.runtime.run import Run

ORDER = "support_count desc, n_items, __ordinal"


@dataclass(frozen=True)
class Outcome:
    n_sequences: int
    min_count: int
    passes: list[Pass]


def find_patterns(run: Run, dataset: Dataset, options: Options) -> Outcome:
    """Mine `t.source` into `t.patterns`, which has the result's columns and sorts by ORDER."""
    if options.on["threshold"]:
        return _search(run, dataset, options)

    for floor in _floors(run, options):
        outcome = _search(run, dataset, options.but(algorithm="gsp", min_count=floor))
        if run.rows["patterns"] == options.top_k:
            break
    least, longest = run.engine.fetch(f"select min(support_count), max(n_items) from {run.t['patterns']}")[0]
    if options.algorithm == "gsp":
        return replace(outcome, min_count=least or 1)
    # AprioriAll goes by steps, so it cannot tell by itself which ties to give up.
    max_items = longest if options.keep == "all" else options.max_items
    return _search(run, dataset, options.but(min_count=least or 1, max_items=max_items))


def _floors(run: Run, options: Options) -> Iterator[int]:
    """Ever lower thresholds for top_k alone. Each search raises its own as it finds patterns."""
    floor, n_items = run.engine.fetch(run.script("gsp/floor.sql"))[0]
    if options.keep == "all" and not options.on["filtered"] and n_items >= options.top_k:
        floor = 1  # the items alone fill the top k, and set the threshold at once
    while (floor := floor // 4) > 1:
        yield floor
    yield 1


def _search(run: Run, dataset: Dataset, options: Options) -> Outcome:
    search = Search(run, settle(run, options))
    with run.scope("patterns"):
        dataset.want(run, options)
        run.script("phases/items.sql")
        min_count = int(run.scalar("totals", "least_count"))
        n_sequences = int(run.scalar("totals", "n_sequences"))
        with run.scope("found", "names", "shorter"):
            DRIVERS[options.algorithm](search)
        run.script("phases/answer.sql", by_litemsets=options.algorithm != "gsp")
    return Outcome(n_sequences, min_count, search.passes)
