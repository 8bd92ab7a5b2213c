"""AprioriSome (Agrawal and Srikant, 1995): counts some lengths forward, and the rest backward."""

from numbers import Integral

from seqmine_sql.errors import InputError
from seqmine_sql.mining.search import Search
from seqmine_sql.mining.sequences import sequence_phase


def next_length(k: int, hit: float) -> int:
    """The paper's next(): the more of Ck was large, the more lengths are skipped."""
    return k + 1 + sum(hit >= ratio for ratio in (0.666, 0.75, 0.80, 0.85))


def apriori_some(search: Search) -> None:
    # C1 is L1, so next(1) would always jump to 6. Pairs are cheap, and are always counted.
    with sequence_phase(search) as sequences:
        k, due = 3, _next(search)
        while sequences.generate(k):
            if k == due:
                sequences.count(k)
            else:
                sequences.skip(k)
            if sequences.counted(k):
                due = _next(search)
            k += 1
        sequences.backward()


def _next(search: Search) -> int:
    last = search.passes[-1]
    due = (search.options.next_length or next_length)(last.k, (last.large or 0) / max(last.candidates, 1))
    if not isinstance(due, Integral) or int(due) <= last.k:
        raise InputError(f"next_length gave {due!r} after {last.k}, but must give a greater whole number.")
    return int(due)
