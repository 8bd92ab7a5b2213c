"""AprioriAll (Agrawal and Srikant, 1995): counts every length."""

from seqmine_sql.mining.search import Search
from seqmine_sql.mining.sequences import sequence_phase


def apriori_all(search: Search) -> None:
    with sequence_phase(search) as sequences:
        k = 3
        while sequences.generate(k):
            sequences.count(k)
            k += 1
