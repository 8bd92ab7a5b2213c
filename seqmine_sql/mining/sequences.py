"""The phases of the 1995 paper, which its three algorithms put in different orders.

Pass k is about sequences of k litemsets, in the tables `Ck` and `Lk`. The links kernel counts them.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from seqmine_sql.core.options import MAX_PATTERNS, UNLIMITED
from seqmine_sql.mining.kernels import Links
from seqmine_sql.mining.passes import larger_litemsets
from seqmine_sql.mining.search import Search

MOST_UNCOUNTED = 200_000  # candidates joined from a skipped length; past that, counting it is cheaper
MOST_JOINED = 20  # candidates for each pattern that max_patterns allows
LITEMSETS = ("litemsets", "names", "subsets")  # what the maximal phase must know of them


@contextmanager
def sequence_phase(search: Search) -> Iterator[Sequences]:
    """Plays the phases before it, and passes 1 and 2. Afterwards, hands every Lk to the maximal phase."""
    run, sequences = search.run, Sequences(search)
    with run.scope(*LITEMSETS) as handed_on:
        with run.scope(*LITEMSETS, "L1", "L2", "first_parents", "pairs", "links", "ends"):
            _litemsets_and_transformation(search)
            search.record(1, sequences.size("L1"), sequences.size("L1"))
            Links(search).count_pairs_without_gaps(sequences.size("L1"))
            run.script("apriori/second.sql")
            search.record(2, sequences.size("L1") ** 2, sequences.size("L2"))
            run.script("count/links/links.sql")
        run.script("count/links/starts.sql", hashed_once=False)
        run.alias("first_ends", "ends")
        sequences.restart()
        yield sequences
        handed_on += [f"L{k}" for k in {each.k for each in search.passes}]

    k, offset = 1, 0
    while k == 1 or sequences.size(f"L{k}"):
        run.script("apriori/tree.sql", k=k, offset=offset)
        run.append("found", "level_found")
        if search.on["absorb"]:
            run.append("shorter", "level_shorter")
        k, offset = k + 1, offset + sequences.size("level")


def _litemsets_and_transformation(search: Search) -> None:
    """The sort, litemset and transformation phases: L1, and where each litemset occurs."""
    run = search.run
    with run.scope(*LITEMSETS, "L1", "first_parents", "customers", "occurrences"):
        with run.scope(*LITEMSETS, "L1", "first_parents", "customers", "events"):
            run.script("phases/sort.sql")
            run.script("count/links/occurrences.sql")
            run.alias("found", "large")
            run.alias("found_subsequences", "subsequences")
            if item_sets := (search.options.max_items or UNLIMITED) > 1:
                search.count_pairs("phases/litemset/pairs.sql", "occurrences", "position")
            run.script("phases/litemset/singles.sql")
            if item_sets:
                run.script("gsp/pairs.sql")
                for _ in larger_litemsets(search):
                    run.append("found", "large")
                    run.append("found_subsequences", "subsequences")
                    run.append("all_inclusions", "inclusions")
            run.script("phases/litemset/number.sql")
            run.script("apriori/first.sql")
            run.script("phases/transform.sql")
        run.script("count/links/occurrences.sql")


class Sequences:
    """The steps of the sequence phase."""

    def __init__(self, search: Search) -> None:
        self.search, self.run = search, search.run
        self.max_steps = search.options.max_steps or UNLIMITED
        self._advanced = 1  # the length of the sequences whose ends the kernel holds
        self._skipped: set[int] = set()

    def size(self, table: str) -> int:
        return self.run.rows.get(table, 0)

    def counted(self, k: int) -> bool:
        return f"L{k}" in self.run.t

    def seed(self, k: int) -> str:
        """What C(k+1) is generated from."""
        return f"L{k}" if self.counted(k) else f"C{k}"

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
        """Lk takes the place of Ck."""
        self.advance(f"C{k}", k - 1)
        self.run.script("apriori/large.sql", k=k)
        self.search.record(k, self.size(f"C{k}"), self.size(f"L{k}"), phase)
        self.run.drop(f"C{k}")

    def skip(self, k: int, phase: str = "forward") -> None:
        """Leave Ck for the backward phase, unless that would let the next candidates explode."""
        if self._join_size(k) > MOST_UNCOUNTED:
            self.count(k, phase)
        else:
            self._skipped.add(k)
            self.search.record(k, self.size(f"C{k}"), None, phase)

    def advance(self, sequences: str, k: int) -> None:
        """Bring the kernel to the first k litemsets of a table. They must extend the ones it holds."""
        while self._advanced < k:
            self._advanced += 1
            with self.run.scope("parents", "ends"):
                self.run.script("apriori/prefixes.sql", name="parents", sequences=sequences, k=self._advanced)
                self.run.script("count/links/advance.sql", merge=True, hashed_once=False)
                self.run.alias("ends", "next_ends")

    def restart(self) -> None:
        """Put the kernel back at length 1."""
        self.run.alias("parents", "first_parents")
        self.run.alias("ends", "first_ends")
        self._advanced = 1

    def backward(self) -> None:
        """Count the skipped lengths, longest first, without what a longer large sequence contains."""
        for k in sorted(self._skipped, reverse=True):
            self.run.script("apriori/backward.sql", k=k)
            self.restart()
            self.count(k, "backward")
            self.run.append(f"L{k}", "covered")
            self.search.check(k, self.size("covered"))
            self.search.held += self.size("covered")

    def _join_size(self, k: int) -> int:
        if self.size(self.seed(k)) ** 2 <= MOST_UNCOUNTED:
            return self.size(self.seed(k)) ** 2
        return int(self.run.value(self.run.script("apriori/join_size.sql", k=k, seed=self.seed(k))))
