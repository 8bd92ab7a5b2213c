"""One pass by items, and the litemset phase, which is those passes on patterns of one step."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from seqmine_sql.mining.search import Batch, Search, everything

LEVEL = ("large", "subsequences", "best", "threshold")  # what each pass hands to the next


class Counter(ABC):
    """Counts the candidates of a pass, a batch at a time."""

    relink = False  # whether candidates of one step must first be looked up among the litemsets

    def __init__(self, search: Search) -> None:
        self.search, self.run = search, search.run

    @abstractmethod
    def count(self) -> None:
        """`t.counts` for `t.candidates`, whose prefixes are in `t.large`."""

    def end_pass(self) -> None:  # noqa: B027
        """Renew `t.ends`, if it keeps any."""


def next_pass(counter: Counter, k: int, *, prune_inner: bool = True) -> int:
    """From L(k-1) in `t.large` to Lk. Returns the size of Ck."""
    search, run, n_candidates = counter.search, counter.run, 0
    with run.scope(*LEVEL, "ends"):
        run.script("gsp/growing.sql")
        for in_batch in (batches := _batches(search)):
            run.script("gsp/join.sql", in_batch=in_batch)
            # Only from four items on is there an inner one left to delete.
            run.script("gsp/prune.sql", prune_inner=prune_inner and k > 3, relink=counter.relink)
            if not run.rows["candidates"]:
                continue
            n_candidates += run.rows["candidates"]
            counter.count()
            run.script("gsp/counted.sql")
            if len(batches) > 1:
                run.store("counted")
            run.append("all_counted", "counted")
            if not search.on["rising"]:
                search.check(k, run.rows.get("all_counted", 0))
        if n_candidates:
            counter.end_pass()
            run.alias("counted", "all_counted")
            run.script("gsp/next.sql", with_subsequences=prune_inner or search.on["shorter"])
    return n_candidates


class _ItemSets(Counter):
    def count(self) -> None:
        self.run.script("phases/litemset/count.sql")


def larger_litemsets(search: Search) -> Iterator[None]:
    """From the large pairs on, yields with each size's litemsets in `t.large`, and their `t.inclusions`."""
    run, k, held = search.run, 2, search.held
    run.script("phases/litemset/start.sql")
    while run.rows["large"]:
        run.script("phases/litemset/advance.sql")
        yield
        k += 1
        if not next_pass(_ItemSets(search), k):
            break
        search.check(k, run.rows["large"])
        search.held += run.rows["large"]
    search.held = held


def _batches(search: Search) -> list[Batch]:
    run = search.run
    if run.rows["large"] * min(run.rows["large"], run.rows["items"]) <= 4 * run.engine.candidates_at_once:
        return [everything]
    ranges = run.engine.fetch(run.script("gsp/batches.sql", size=run.engine.candidates_at_once))
    return [_between(first, last) for first, last in ranges]


def _between(first: int, last: int) -> Batch:
    return lambda column: f"{column} between {first} and {last}"
