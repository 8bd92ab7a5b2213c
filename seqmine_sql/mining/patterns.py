"""From a loaded dataset to its patterns: count the items, run the algorithm, and cut the answer to size."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from seqmine_sql.core.options import UNLIMITED, Mining, Pass
from seqmine_sql.core.quoting import literal
from seqmine_sql.input.dataset import Dataset
from seqmine_sql.mining import DRIVERS
from seqmine_sql.mining.search import Search
from seqmine_sql.runtime.run import Run

ORDER = "support_count desc, n_items, __place"


@dataclass(frozen=True)
class Outcome:
    n_sequences: int
    min_count: int
    passes: list[Pass]


def find_patterns(run: Run, dataset: Dataset, options: Mining) -> Outcome:
    """Mine `t.source` into `t.patterns`, which has the result's columns and sorts by ORDER."""
    if options.min_support is not None or options.min_count is not None:
        return _search(run, dataset, options)

    for floor in _floors(run, options):
        outcome = _search(run, dataset, replace(options, algorithm="gsp", min_count=floor))
        if run.rows["patterns"] == options.top_k:
            break
    least, longest = run.engine.fetch(f"select min(support_count), max(n_items) from {run.t['patterns']}")[0]
    if options.algorithm == "gsp":
        return replace(outcome, min_count=least or 1)
    # AprioriAll goes by steps, so it cannot tell by itself which ties to give up.
    max_items = longest if options.keep == "all" else options.max_items
    return _search(run, dataset, replace(options, min_count=least or 1, max_items=max_items))


def _floors(run: Run, options: Mining) -> Iterator[int]:
    """Ever lower thresholds for top_k alone. Each search raises its own as it finds patterns."""
    floor, n_items = run.engine.fetch(run.script("gsp/floor.sql"))[0]
    if options.keep == "all" and not options.filtered and n_items >= options.top_k:
        floor = 1  # the items alone fill the top k, and set the threshold at once
    while (floor := floor // 4) > 1:
        yield floor
    yield 1


def _search(run: Run, dataset: Dataset, options: Mining) -> Outcome:
    search = Search(run, options)
    with run.scope("patterns"):
        run.variables.update(_variables(run, dataset, options))
        run.script("phases/items.sql")
        min_count = int(run.scalar("totals", "least_count"))
        n_sequences = int(run.scalar("totals", "n_sequences"))
        with run.scope("found", "names", "shorter"):
            DRIVERS[options.algorithm](search)
        run.script("phases/answer.sql", by_litemsets=options.algorithm != "gsp")
    return Outcome(n_sequences, min_count, search.passes)


def _variables(run: Run, dataset: Dataset, options: Mining) -> dict[str, Any]:
    """The options as scripts see them. sql/macros/options.sql says the same in SQL."""
    wanted = [(item, 1) for item in dataset.items(options.starts_with, "starts_with")]
    wanted += [(item, 2) for item in dataset.items(options.ends_with, "ends_with")]
    wanted += [(item, 4 << i) for i, item in enumerate(dataset.items(options.contains, "contains"))]
    if wanted:
        rows = ", ".join(f"({item}, cast({mark} as bigint))" for item, mark in wanted)
        run.t["wanted"] = f"(select * from (values {rows}) as wanted(item, mark))"

    variables = dataset.variables()
    gsp, interest = options.algorithm == "gsp", options.min_interest is not None
    absorb, top_k = options.keep != "all", options.top_k is not None
    rising = gsp and top_k and options.keep != "maximal" and not interest
    pinned = variables["on"]["contiguous"] and bool(options.starts_with or options.ends_with)
    variables["option"] |= {
        "min_support": literal(float(options.min_support or 0)),
        "min_count": options.min_count or 1,
        "top_k": options.top_k,
        "min_interest": f"cast('{Decimal(str(float(options.min_interest or 0))):f}' as decimal(19, 12))",
        "min_steps": options.min_steps,
        "max_steps": options.max_steps or UNLIMITED,
        "max_items": options.max_items or UNLIMITED,
        "marks": sum({mark for _, mark in wanted}),
        "closed": literal(options.keep == "closed"),
        "witnessed": literal(rising and absorb),
    }
    variables["on"] |= {
        "marked": options.marked,
        "narrow": options.marked and not interest,  # interest needs true counts outside the filters
        "max_steps": options.max_steps is not None,
        "max_items": options.max_items is not None,
        "short_patterns": bool(options.max_steps or options.max_items) and not variables["on"]["contiguous"],
        "interest": interest,
        "absorb": absorb,
        "absorb_in_full": absorb and (variables["on"]["taxonomy"] or pinned),
        "top_k": top_k,
        "rising": rising,
        "partial": absorb or options.filtered,
    }
    return variables
