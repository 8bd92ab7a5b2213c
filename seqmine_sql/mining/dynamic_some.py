"""DynamicSome (Agrawal and Srikant, 1995): counts every stride-th length, with candidates made on the fly."""

from seqmine_sql.mining.search import Search
from seqmine_sql.mining.sequences import Sequences, sequence_phase

MOST_ON_THE_FLY = 5_000_000  # past that, the lengths in between are counted after all


def dynamic_some(search: Search) -> None:
    stride = search.options.stride or 2
    with sequence_phase(search) as sequences:
        # Initialisation. Pairs are always counted, since the kernel is built on them.
        k = 2
        while k < stride and sequences.generate(k + 1):
            k += 1
            sequences.count(k)

        # Forward
        with search.run.scope("parents", "ends") as handed_on:
            while k >= stride and sequences.size(f"L{k}") and k + stride <= sequences.max_steps:
                _stride(sequences, k, stride)
                handed_on += [f"L{k + step}" for step in range(1, stride + 1)]
                k += stride

        # Intermediate, in ascending order: each Ck needs the one below it.
        for length in range(3, k + stride):
            if not sequences.counted(length):
                if not sequences.generate(length):
                    break
                sequences.restart()
                sequences.skip(length, "intermediate")

        sequences.backward()


def _stride(sequences: Sequences, k: int, stride: int) -> None:
    """L(k + stride), from Lk by otf-generate if that is not too much."""
    run, end = sequences.run, k + stride
    if run.value(run.script("apriori/otf_size.sql", k=k, stride=stride)) > MOST_ON_THE_FLY:
        for length in range(k + 1, end + 1):
            if sequences.generate(length):
                sequences.count(length)
        return
    if "starts" not in run.t:
        run.script("apriori/starts.sql", k=stride)
    sequences.advance(f"L{k}", k)
    with run.scope(f"L{end}"):
        run.script("apriori/otf.sql", k=k, stride=stride)
        sequences.search.record(end, sequences.size(f"C{end}"), sequences.size(f"L{end}"))
