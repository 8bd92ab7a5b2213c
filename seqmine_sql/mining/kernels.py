"""The two counting kernels, behind one interface. docs/how-it-works.md explains them.

Both keep `t.ends`, where the prefixes of the last pass's candidates can go on. To count a batch of
candidates they advance those ends by one item, and then look up each candidate's last item.
"""

from abc import abstractmethod

from seqmine_sql.mining.passes import Counter, larger_litemsets
from seqmine_sql.mining.search import Search

MOST_FORKS = 1.2  # the ways on of a link from one occurrence, on average, before it pays to merge ends


class Kernel(Counter):
    data_tables: tuple[str, ...]  # what `load` hands on, for pass 2 and for `index`
    index_tables: tuple[str, ...]  # what the later passes read in place of the data
    rows_per_pattern = 0.0
    _n_parents = 0

    @abstractmethod
    def load(self) -> None:
        """Take what it needs from the sort phase."""

    @abstractmethod
    def count_pairs(self) -> None:
        """Pass 2: `t.large_pairs`."""

    def index(self) -> None:
        """Finish the index, now that L2 says what it needs."""

    def count_controls(self) -> None:
        """From the index, if pass 2 counted only the cases."""

    def prepare(self) -> None:
        """Whatever is left to do before pass 3 that can wait until the data is gone."""

    @abstractmethod
    def advance_and_count(self) -> None:
        """`t.next_ends` of `t.parents`, and from those `t.counts`."""

    def count(self) -> None:
        self.run.script("count/parents.sql")
        self.advance_and_count()
        self.run.append("all_ends", "next_ends")
        self._n_parents += self.run.rows["parents"]

    def end_pass(self) -> None:
        self.run.alias("ends", "all_ends")
        self.rows_per_pattern, self._n_parents = self.run.rows["ends"] / self._n_parents, 0


class Links(Kernel):
    """A bit for each customer, and a link from each occurrence of an item to the next of another."""

    data_tables = ("customers", "occurrences")
    index_tables = ("links", "litemsets", "ends")

    def load(self) -> None:
        self.run.script("count/links/occurrences.sql")
        self._item_sets = self.run.value(f"select seen from {self.run.t['baskets']} as baskets")

    def count_pairs(self) -> None:
        run, search = self.run, self.search
        if self._item_sets:
            search.count_pairs("phases/litemset/pairs.sql", "occurrences", "position")
            self._item_sets = run.rows["large_pairs"] > 0
        if search.on["short_patterns"] and not self._item_sets and self._has_long_sequences():
            run.script("count/links/horizon.sql", any_litemsets="false")
        if search.on["contiguous"]:
            search.count_pairs("count/links/nearby_pairs.sql", "occurrences", "position", fan_out=8)
        else:
            self.count_pairs_without_gaps(run.rows["large"])

    def count_pairs_without_gaps(self, n_symbols: int) -> None:
        with self.run.scope("large_pairs"):
            self.run.script("count/links/extents.sql")
            self.search.count_pairs("count/links/pairs.sql", "extents", "customer", n_symbols=n_symbols)

    def index(self) -> None:
        run = self.run
        run.script("count/links/links.sql")
        if self._item_sets:
            with run.scope(*self.index_tables):
                for _ in larger_litemsets(self.search):
                    run.script("count/links/litemsets.sql")
                    run.append("links", "litemset_links")
                    run.append("litemsets", "large")
        self.relink = "litemsets" in run.t

    def count_controls(self) -> None:
        self.run.script("significant/pairs.sql")

    def prepare(self) -> None:
        self.run.script("count/links/starts.sql", hashed_once=False)
        forks = self.run.rows["links"] / max(self.run.rows["link_starts"], 1)
        self._merge = self.search.on["contiguous"] or forks > MOST_FORKS

    def advance_and_count(self) -> None:
        self.run.script("count/links/advance.sql", merge=self._merge, hashed_once=False)
        self.run.script("count/links/count.sql", hashed_once=False)

    def _has_long_sequences(self) -> bool:
        rows = self.run.rows
        return rows["occurrences"] > 2 * rows["customers"] * min(rows["items"], 30)


class Windows(Kernel):
    """A bit for each run of a customer's transactions in which a step can lie."""

    index_tables = ("window_starts", "windows", "crossings", "item_windows", "successors", "ends")
    data_tables = (*index_tables, "openings")

    def load(self) -> None:
        self.run.script("count/windows/windows.sql")

    def count_pairs(self) -> None:
        self.search.count_pairs("count/windows/pairs.sql", "item_windows", "word", fan_out=2)

    def advance_and_count(self) -> None:
        self.run.script("count/windows/advance.sql")
        self.run.script("count/windows/count.sql")


def sort_phase(search: Search) -> Kernel:
    """Sorts the data into the kernel that suits the time constraints."""
    run, by_links = search.run, not search.on["by_windows"]
    with run.scope(*Links.data_tables, *Windows.data_tables):
        run.script("phases/sort.sql")
        if search.on["timed"]:
            run.script("gsp/limits.sql")
        if by_links and search.on["contiguous"]:
            run.script("count/choice.sql")
            by_links = run.value(f"select by_links from {run.t['choice']} as choice")
        kernel = Links(search) if by_links else Windows(search)
        kernel.load()
    return kernel
