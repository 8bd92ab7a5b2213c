"""Seeded data whose truth is known: noise, with or without something planted in it."""

import random
from itertools import accumulate

import pyarrow

OUTCOME = "end"


def noise(rng, n_sequences, n_items, *, baskets=False, uneven=False, length=12):
    """Sequences of transactions, each a list of items, in which nothing depends on order.

    If `uneven`, a sequence is of one of three kinds, each with a length and favourites of its own.
    """
    items = [f"i{n}" for n in range(n_items)]
    weights = list(accumulate(1 / (rank + 3) for rank in range(n_items)))
    kinds = [(length, items)]
    if uneven:
        kinds = [(mean, rng.sample(items, n_items)) for mean in (length // 3, length, 2 * length)]
    sequences = []
    for _ in range(n_sequences):
        mean, favourites = rng.choice(kinds)
        sizes = [rng.choice([1, 1, 2, 3]) if baskets else 1 for _ in range(rng.randint(2, 2 * mean))]
        sequences.append([rng.choices(favourites, cum_weights=weights, k=size) for size in sizes])
    return sequences


def patterns(rng, n, n_items, lengths=(3, 4, 5)):
    """Of the noise's own items, so they may share some."""
    return [tuple((f"i{k}",) for k in rng.sample(range(n_items), rng.choice(lengths))) for _ in range(n)]


def plant(rng, sequence, pattern):
    """Spreads the steps over the sequence, in their order."""
    places = sorted(rng.sample(range(len(sequence) + len(pattern)), len(pattern)))
    for place, step in zip(places, pattern, strict=True):
        sequence.insert(place, list(step))


def rows(rng, sequences, cohorts=None):
    """A table of (id, time, item, plan). Each sequence has a pace of its own."""
    found = []
    for id_, sequence in enumerate(sequences):
        time, pace = 0, rng.choice([2, 3, 6])
        for transaction in sequence:
            time += rng.randint(1, pace)
            found += [(id_, time, item, cohorts[id_] if cohorts else "a") for item in transaction]
    return pyarrow.table(list(map(list, zip(*found, strict=True))), names=["id", "time", "item", "plan"])


def world(seed, question, n_sequences, n_items, n_planted=0, lengths=(3, 4, 5), shares=(0.04, 0.08), **shape):
    """(rows, the options that ask the question, what was planted).

    Cohorts are drawn by lot. The outcome is as likely after any transaction as after any other, so long
    sequences have it more. Where there are cases, only they get the patterns.
    """
    rng = random.Random(seed)
    sequences = noise(rng, n_sequences, n_items, **shape)
    is_case = [True] * n_sequences
    if question == "cohort":
        is_case = [rng.random() < 0.4 for _ in sequences]
    if question == "outcome":
        ends = [next((n for n in range(1, len(each)) if rng.random() < 0.05), None) for each in sequences]
        sequences = [each[:end] for each, end in zip(sequences, ends, strict=True)]
        is_case = [end is not None for end in ends]
    planted = patterns(rng, n_planted, n_items, lengths)
    for pattern in planted:
        share = rng.uniform(*shares)
        for sequence, case in zip(sequences, is_case, strict=True):
            if case and rng.random() < share:
                plant(rng, sequence, pattern)
    if question == "outcome":
        sequences = [each + [[OUTCOME]] * case for each, case in zip(sequences, is_case, strict=True)]
    asked = {"order": {}, "cohort": {"cohort_col": "plan"}, "outcome": {"outcome": OUTCOME}}[question]
    return rows(rng, sequences, ["a" if case else "b" for case in is_case]), asked, planted


def taxonomy(n_items):
    return [(f"i{n}", f"group{n % 4}") for n in range(n_items)]


# Of the cases, those that get each pattern. With a cohort or an outcome, only some sequences are cases.
SHARES = {"order": (0.04, 0.08), "cohort": (0.08, 0.15), "outcome": (0.12, 0.2)}
N_NOISE_ITEMS = 12
# For each setting in which noise must give nothing: the shape of the data, and the options.
SETTINGS = {
    "plain": ({}, {}),
    "baskets": ({"baskets": True}, {}),
    "max_gap": ({}, {"max_gap": 3}),
    "window and span": ({"baskets": True}, {"window_size": 1, "max_span": 8}),
    "taxonomy": ({}, {"taxonomy": taxonomy(N_NOISE_ITEMS)}),
    "uneven": ({"uneven": True}, {}),
}
