"""DynamicSome (Agrawal and Srikant, 1995): counts every stride-th length, with candidates made on the fly."""

from seqmine_sql.mining.search import Search
from seqmine_sql.mining.sequences import Sequences

MOST_ON_THE_FLY = 5_000_000  # past that, the lengths in between are counted after all


def dynamic_some(search: Search) -> None:
    run, stride = search.run, search.options.stride or 2
    sequences = Sequences(search)

    # Initialisation. Pairs are always counted, since the kernel is built on them.
    sequences.count_pairs()
    k = 2
    while k < stride and sequences.generate(k + 1):
        k += 1
        sequences.count(k)

    # Forward
    while k >= stride and sequences.size(f"L{k}") and k + stride <= sequences.max_steps:
        if run.value(run.script("apriori/otf_size.sql", k=k, stride=stride)) <= MOST_ON_THE_FLY:
            _on_the_fly(sequences, k, stride)
        else:
            for length in range(k + 1, k + stride + 1):
                if sequences.generate(length):
                    sequences.count(length)
        k += stride
    run.drop("starts", "tails")

    # Intermediate, in ascending order: each Ck needs the one below it.
    for length in range(3, k + stride):
        if not sequences.counted(length):
            if not sequences.generate(length):
                break
            sequences.restart()
            sequences.skip(length, "intermediate")

    sequences.backward()
    sequences.finish()


def _on_the_fly(sequences: Sequences, k: int, stride: int) -> None:
    run, length = sequences.run, k + stride
    if "starts" not in run.t:
        run.script("apriori/starts.sql", k=stride)
    sequences.advance(f"L{k}", k)
    run.script("apriori/otf.sql", k=k, stride=stride)
    sequences.search.record(length, sequences.size(f"C{length}"), sequences.size(f"L{length}"))
    run.drop(f"C{length}")
