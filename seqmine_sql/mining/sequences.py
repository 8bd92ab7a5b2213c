"""The phases of the 1995 paper, which its three algorithms put in different orders.

Pass k is about sequences of k litemsets, in the tables `Ck` and `Lk`.
"""

from seqmine_sql.core.options import MAX_PATTERNS, UNLIMITED
from seqmine_sql.mining.levels import larger_litemsets
from seqmine_sql.mining.search import Search

MOST_UNCOUNTED = 200_000  # candidates joined from a skipped length; past that, counting it is cheaper
MOST_JOINED = 20  # candidates for each pattern that max_patterns allows


class Sequences:
    """Made once the sort, litemset and transformation phases have given L1."""

    def __init__(self, search: Search) -> None:
        self.search, self.run = search, search.run
        self.max_steps = search.options.max_steps or UNLIMITED
        self._advanced = 1  # the length of the sequences whose ends the kernel holds
        self.run.script("phases/sort.sql")
        self._find_litemsets()
        self.run.script("phases/transform.sql")
        self.run.drop("all_holders", "placed", "transactions")
        self.run.script("apriori/first.sql")
        search.record(1, self.size("L1"), self.size("L1"))

    def size(self, table: str) -> int:
        return self.run.rows.get(table, 0)

    def counted(self, k: int) -> bool:
        return f"L{k}" in self.run.t

    def seed(self, k: int) -> str:
        """What C(k+1) is generated from."""
        return f"L{k}" if self.counted(k) else f"C{k}"

    def count_pairs(self) -> None:
        """Pass 2, straight from the data."""
        run = self.run
        run.script("count/links/occurrences.sql")
        run.script("count/links/extents.sql")
        self.search.count_pairs("count/links/pairs.sql", "extents", "seat", n_symbols=self.size("L1"))
        run.script("apriori/second.sql")
        self.search.record(2, self.size("L1") ** 2, self.size("L2"))
        run.script("count/links/links.sql")
        run.script("count/links/reach.sql")
        run.alias("first_ends", "ends")
        run.drop("events", "occurrences", "extents", "meetings", "all_pairs", "pair_counts")
        run.drop("firsts", "seconds", "successions")
        self.restart()

    def generate(self, k: int) -> int:
        """apriori-generate. Returns the size of Ck."""
        if k > self.max_steps or not self.size(self.seed(k - 1)):
            return 0
        joined = self._join_size(k - 1)
        if joined > MOST_JOINED * max(self.search.options.max_patterns, MAX_PATTERNS):
            self.search.give_up(f"Pass {k} would make {joined:,} candidates")
        self.run.script("apriori/join.sql", k=k, seed=self.seed(k - 1))
        self.run.script("apriori/prune.sql", k=k, seed=self.seed(k - 1))
        return self.size(f"C{k}")

    def count(self, k: int, phase: str = "forward") -> None:
        """Lk, from Ck."""
        self.advance(f"C{k}", k - 1)
        self.run.script("apriori/prefixes.sql", name="candidates", sequences=f"C{k}", k=k)
        self.run.alias("next_ends", "ends")
        self.run.script("count/links/count.sql")
        self.run.script("apriori/large.sql", k=k)
        self.search.record(k, self.size(f"C{k}"), self.size(f"L{k}"), phase)
        self.run.drop(f"C{k}", "counts", "hits", "sources", "targets", "candidates", "next_ends")

    def skip(self, k: int, phase: str = "forward") -> None:
        """Leave Ck for the backward phase, unless that would let the next candidates explode."""
        if self._join_size(k) > MOST_UNCOUNTED:
            self.count(k, phase)
        else:
            self.search.record(k, self.size(f"C{k}"), None, phase)

    def advance(self, sequences: str, k: int) -> None:
        """Bring the kernel to the first k litemsets of a table. They must extend the ones it holds."""
        while self._advanced < k:
            self._advanced += 1
            self.run.script("apriori/prefixes.sql", name="parents", sequences=sequences, k=self._advanced)
            self.run.script("count/links/advance.sql")
            self.run.alias("ends", "next_ends")

    def restart(self) -> None:
        self.run.script("apriori/restart.sql")
        self._advanced = 1

    def backward(self) -> None:
        """Count the skipped lengths, longest first, without what a longer large sequence contains."""
        skipped = [int(name[1:]) for name in self.run.rows if name[0] == "C" and self.size(name)]
        for k in sorted(skipped, reverse=True):
            self.run.script("apriori/backward.sql", k=k)
            self.restart()
            self.count(k, "backward")
            self.run.script("apriori/complete.sql", k=k)
            self.search.check(k, self.size("covered"))
            self.search.held += self.size("covered")

    def finish(self) -> None:
        """Hand every Lk to the maximal phase."""
        run, k, offset = self.run, 1, 0
        run.drop("found", "shorter", "links", "reach", "ends", "first_ends")
        while k == 1 or self.size(f"L{k}"):
            run.script("apriori/tree.sql", k=k, offset=offset)
            run.append("found", "level_found")
            if self.search.on["absorb"]:
                run.append("shorter", "level_shorter")
            run.alias("level_before", "level")
            k, offset = k + 1, offset + self.size("level")

    def _find_litemsets(self) -> None:
        run, search = self.run, self.search
        run.alias("found", "large")
        run.script("gsp/no_subs.sql")
        run.alias("found_subs", "subs")
        run.script("count/links/occurrences.sql")
        if item_sets := (search.options.max_items or 2) > 1:
            search.count_pairs("phases/litemset/pairs.sql", "occurrences", "position")
        run.script("phases/litemset/no_spots.sql")
        with run.scope("all_holders"):
            run.script("phases/litemset/start.sql")
            run.alias("all_holders", "holders")
        if item_sets:
            run.script("gsp/pairs.sql")
            for _ in larger_litemsets(search):
                run.append("found", "large")
                run.append("found_subs", "subs")
                run.append("all_holders", "holders")
        run.script("phases/litemset/number.sql")
        run.script("gsp/shorter.sql")
        run.script("apriori/names.sql")
        run.drop("all_pairs", "meetings", "holders")

    def _join_size(self, k: int) -> int:
        if self.size(self.seed(k)) ** 2 <= MOST_UNCOUNTED:
            return self.size(self.seed(k)) ** 2
        return int(self.run.value(self.run.script("apriori/join_size.sql", k=k, seed=self.seed(k))))
