"""The two counting kernels, behind one interface. docs/how-it-works.md explains them.

Both keep `t.ends`, where the prefixes of the last pass's candidates can go on. To count a batch of
candidates they advance those ends by one item, and then look up each candidate's last item.
"""

from abc import ABC, abstractmethod

from seqmine_sql.mining.levels import larger_litemsets
from seqmine_sql.mining.search import Search

MOST_FORKS = 1.2  # the targets of a link from one spot, on average, before it pays to merge a pattern's ends


class Kernel(ABC):
    folder: str

    def __init__(self, search: Search) -> None:
        self.search, self.run = search, search.run
        self.rows_per_pattern = 0.0
        self._n_parents = 0

    @abstractmethod
    def count_pairs(self) -> None:
        """Pass 2: `t.pair_counts`, from `t.events`."""

    @abstractmethod
    def prepare(self) -> None:
        """Get ready for a later pass."""

    def count(self) -> None:
        """`t.counts` for `t.candidates`, whose prefixes are in `t.large`."""
        self.run.script("gsp/parents.sql")
        self.run.script(f"{self.folder}/advance.sql")
        self.run.script(f"{self.folder}/count.sql")
        self.run.append("all_ends", "next_ends")
        self._n_parents += self.run.rows["parents"]

    def end_pass(self) -> None:
        self.run.alias("ends", "all_ends")
        self.run.drop("all_ends", "next_ends", "parents", "used", "targets", "matched", "exits", "opened")
        self.rows_per_pattern, self._n_parents = self.run.rows["ends"] / self._n_parents, 0


class Links(Kernel):
    """A bit for each sequence, and a link from each occurrence of an item to the next of another."""

    folder = "count/links"

    def count_pairs(self) -> None:
        run, search = self.run, self.search
        run.script("count/links/occurrences.sql")
        self._item_sets = run.value(run.script("phases/litemset/any.sql"))
        run.drop("events", "placed", "transactions", "limits")
        if self._item_sets:
            search.count_pairs("phases/litemset/pairs.sql", "occurrences", "position")
            self._item_sets = run.rows["all_pairs"] > 0
        if search.on["short_patterns"] and not self._item_sets and self._has_long_sequences():
            run.script("count/links/horizon.sql", item_sets="false")
        if search.on["contiguous"]:
            search.count_pairs("count/links/nearby_pairs.sql", "occurrences", "position", fan_out=8)
        else:
            run.script("count/links/extents.sql")
            search.count_pairs("count/links/pairs.sql", "extents", "seat", n_symbols=run.rows["large"])
        run.drop("all_pairs", "extents", "firsts", "meetings")

    def prepare(self) -> None:
        if "links" not in self.run.t:
            self._link()

    def _has_long_sequences(self) -> bool:
        return self.run.rows["occurrences"] > 2 * self.run.rows["seats"] * min(self.run.rows["items"], 30)

    def _link(self) -> None:
        run = self.run
        run.script("count/links/links.sql")
        if self._item_sets:
            with run.scope("all_links", "litemsets"):
                run.alias("all_links", "links")
                for _ in larger_litemsets(self.search):
                    run.script("count/links/item_sets.sql")
                    run.append("all_links", "links")
                    run.append("litemsets", "large")
            run.alias("links", "all_links")
        self.search.on["litemset_links"] = "litemsets" in run.t
        run.drop("occurrences", "firsts", "seconds", "successions", "all_links")
        run.script("count/links/reach.sql")
        forks = run.rows["links"] / max(run.rows["reach"], 1)
        self.search.on["merge"] = self.search.on["contiguous"] or forks > MOST_FORKS


class Slots(Kernel):
    """A bit for each place in a sequence where a step can lie."""

    folder = "count/slots"

    def count_pairs(self) -> None:
        run = self.run
        run.script("count/slots/slots.sql")
        run.drop("events", "placed", "transactions", "limits", "covers")
        run.alias("ends", "next_ends")
        self.search.count_pairs("count/slots/pairs.sql", "holds", "word", fan_out=2)
        run.drop("all_pairs", "hits")

    def prepare(self) -> None:
        """Slots are the same in every pass."""


def choose_kernel(search: Search) -> Kernel:
    if search.on["timed"]:
        search.run.script("gsp/limits.sql")
    if search.on["slots"]:
        return Slots(search)
    if search.on["contiguous"]:
        search.run.script("count/choice.sql")
        if not search.run.value(f"select by_links from {search.run.t['choice']} as choice"):
            return Slots(search)
    return Links(search)
