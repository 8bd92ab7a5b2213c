"""The two counting kernels, behind one interface. docs/how-it-works.md explains them.

Both keep `t.ends`, where the prefixes of the last pass's candidates can go on. To count a batch of
candidates they advance those ends by one item, and then look up each candidate's last item.
"""

from abc import ABC, abstractmethod

from seqmine_sql.algorithms.levels import larger_litemsets
from seqmine_sql.algorithms.search import Search


class Kernel(ABC):
    folder: str

    def __init__(self, search: Search) -> None:
        self.search, self.run = search, search.run

    @abstractmethod
    def count_pairs(self) -> None:
        """Pass 2: `t.pair_counts`, from `t.events`."""

    def count(self) -> None:
        """`t.counts` for `t.candidates`, whose prefixes are in `t.large`."""
        self.run.script("gsp/parents.sql")
        self.run.script(f"{self.folder}/advance.sql")
        self.run.script(f"{self.folder}/count.sql")
        self.run.append("all_ends", "next_ends")

    def end_pass(self) -> None:
        self.run.alias("ends", "all_ends")
        self.run.drop("all_ends", "next_ends", "parents", "hits", "matched", "exits", "opened")


class Links(Kernel):
    """A bit for each sequence. For when only the earliest match matters."""

    folder = "count/links"

    def count_pairs(self) -> None:
        run = self.run
        if self.search.on("min_gap"):
            run.script("gsp/limits.sql")
        run.script("count/links/occurrences.sql")
        run.drop("events", "placed", "limits")
        self.search.count_pairs("litemset/pairs.sql", "occurrences", "position")
        self._item_sets = run.rows["all_pairs"] > 0
        self.search.count_pairs("count/links/pairs.sql", "occurrences", "seat")
        run.drop("all_pairs")

    def count(self) -> None:
        if "links" not in self.run.t:
            self._link()
        if "litemsets" in self.run.t:
            self.run.script("count/links/relink.sql")
        super().count()

    def _link(self) -> None:
        run = self.run
        run.script("count/links/links.sql")
        if self._item_sets:
            with run.scope("all_links", "litemsets"):
                run.drop("all_counted")
                run.alias("all_links", "links")
                for _ in larger_litemsets(self.search):
                    run.script("count/links/item_sets.sql")
                    run.append("all_links", "links")
                    run.append("litemsets", "large")
            run.alias("links", "all_links")
        run.drop("occurrences", "all_links")
        run.script("count/links/reach.sql")


class Slots(Kernel):
    """A bit for each place in a sequence. For windows, spans and maximum gaps."""

    folder = "count/slots"

    def count_pairs(self) -> None:
        run = self.run
        run.script("gsp/limits.sql")
        run.script("count/slots/slots.sql")
        run.drop("events", "placed", "limits", "covers")
        run.alias("ends", "next_ends")
        self.search.count_pairs("count/slots/pairs.sql", "holds", "word")
        run.drop("all_pairs")
