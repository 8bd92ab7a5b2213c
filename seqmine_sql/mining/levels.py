"""One pass by items, and the litemset phase, which is those passes on patterns of one step."""

from collections.abc import Callable, Iterator

from seqmine_sql.mining.search import Part, Search, everything


def next_pass(search: Search, k: int, count: Callable[[], object], *, prune_inner: bool = True) -> int:
    """From L(k-1) in `t.large` to Lk. `count` makes `t.counts` for `t.candidates`. Returns the size of Ck."""
    run, n_candidates = search.run, 0
    # Only from four items on is there an inner one left to delete. `subs` is for the next pass, and `keep`.
    search.on.update(prune_inner=prune_inner and k > 3, subs=prune_inner or search.on["absorb"])
    run.script("gsp/growing.sql")
    batches = _batches(search)
    for part in batches:
        run.script("gsp/join.sql", part=part)
        run.script("gsp/prune.sql")
        if run.rows["candidates"]:
            n_candidates += run.rows["candidates"]
            count()
            run.script("gsp/counted.sql")
            if len(batches) > 1:
                run.store("counted")
            run.append("all_counted", "counted")
            if not search.on["rising"]:
                search.check(k, run.rows.get("all_counted", 0))
    if n_candidates:
        run.alias("counted", "all_counted")
        run.script("gsp/next.sql")
        run.drop("all_counted", "counted", "counts", "hits", "sources", "candidates", "before", "growing")
    return n_candidates


def larger_litemsets(search: Search) -> Iterator[None]:
    """From the large pairs on, yields with the litemsets of each size in `t.large`, and their `t.holders`."""
    run, k, held = search.run, 2, search.held
    run.script("phases/litemset/start.sql")
    while run.rows["large"]:
        run.script("phases/litemset/advance.sql")
        yield
        k += 1
        if not next_pass(search, k, lambda: run.script("phases/litemset/count.sql")):
            break
        search.check(k, run.rows["large"])
        search.held += run.rows["large"]
    search.held = held


def _batches(search: Search) -> list[Part]:
    run = search.run
    if run.rows["large"] * min(run.rows["large"], run.rows["items"]) <= 4 * run.engine.candidates_at_once:
        return [everything]
    ranges = run.engine.fetch(run.script("gsp/batches.sql", size=run.engine.candidates_at_once))
    return [_between(first, last) for first, last in ranges]


def _between(first: int, last: int) -> Part:
    return lambda column: f"{column} between {first} and {last}"
