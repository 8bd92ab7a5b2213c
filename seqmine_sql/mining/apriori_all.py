"""AprioriAll (Agrawal and Srikant, 1995): counts every length."""

from seqmine_sql.mining.search import Search
from seqmine_sql.mining.sequences import Sequences


def apriori_all(search: Search) -> None:
    sequences = Sequences(search)
    sequences.count_pairs()
    k = 3
    while sequences.generate(k):
        sequences.count(k)
        k += 1
    sequences.finish()
