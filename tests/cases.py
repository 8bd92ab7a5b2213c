"""Test inputs: the fixtures, and seeded random databases and option mixes small enough for the oracle."""

import json
import random
from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import islice
from pathlib import Path

from tests import oracle

FIXTURES = Path(__file__).parent.parent / "fixtures"
SMALL_CASES = json.loads((FIXTURES / "small_cases.json").read_text())
WORKED_EXAMPLES = json.loads((FIXTURES / "worked_examples.json").read_text())

SHAPES = ("small", "wide", "long")
DURATIONS = ("min_gap", "max_gap", "window_size", "max_span")
# For each type of time: a whole number of ticks as a time, and as a duration.
TIME_TYPES = {
    "integer": (int, int),
    "float": (lambda n: n / 10, lambda n: n / 10),
    "decimal": (lambda n: Decimal(n) / 100, lambda n: Decimal(n) / 100),
    "date": (lambda n: date(2024, 2, 20) + timedelta(days=n), lambda n: timedelta(days=n)),
    "timestamp": (
        lambda n: datetime(2024, 2, 28, 20) + timedelta(minutes=90 * n),
        lambda n: timedelta(minutes=90 * n),
    ),
}
# Their order by bytes is neither alphabetical nor numeric.
TEXT_ITEMS = ["a", "B", "ab", "10", "9", "é", "c", "Z", "a b", "007", "d", "_"]
INTEGER_ITEMS = [1, 2, 3, 7, 9, 10, 11, 20, 30, 100, 101, 1000]


def rows_of(database):
    """A worked example's database as (id, time, item) rows."""
    return [
        (id_, time, item) for id_, baskets in database.items() for time, items in baskets for item in items
    ]


def answer_of(counted):
    """[pattern, support_count] pairs, from a fixture or a result, in the oracle's form."""
    return [(tuple(map(tuple, pattern)), count) for pattern, count in counted]


def random_rows(rng, items, shape="small"):
    """Shuffled (id, time, item) rows with repeats, item sets, duplicates and irregular gaps.

    `wide` has more than 63 or 127 sequences; `long` has sequences of more than 63 or 126 transactions.
    """
    weights = [rng.uniform(0.3, 1) for _ in items]
    basket_sizes = rng.choice([[1], [1, 1, 1, 2], [1, 1, 2], [1, 2, 3]])

    def basket():
        return rng.choices(items, weights, k=rng.choice(basket_sizes))

    def short_sequence():
        baskets = [basket() for _ in range(rng.randint(1, 5 if shape == "wide" else 6))]
        if rng.random() < 0.5:
            for at, step in zip(sorted(rng.choices(range(len(baskets)), k=3)), motif, strict=True):
                baskets[at] += step
        return baskets

    def long_sequence():
        # One item fills the sequence and the others are scarce, so a late occurrence decides the answer.
        length = rng.choice([rng.randint(64, 72), rng.randint(127, 135)])
        baskets = [[items[0]] for _ in range(length)]
        for at in [*rng.sample(range(length), 2), *rng.sample(range(length - 8, length), 3)]:
            baskets[at] = basket() + rng.choice([[], [items[0]]])
        return baskets

    motif = [basket() for _ in range(3)]
    if shape == "long":
        data = [long_sequence() for _ in range(rng.randint(2, 4))] + [short_sequence() for _ in range(2)]
    else:
        n_sequences = rng.choice([64, 128, 135, 140]) if shape == "wide" else rng.randint(4, 14)
        data = [short_sequence() for _ in range(n_sequences)]

    rows = []
    for id_, baskets in zip(rng.sample(range(1000), len(data)), data, strict=True):
        time = rng.randint(-5, 10)
        for transaction in baskets:
            time += rng.choice([1, 1, 1, 2, 2, 3, 5, 9])
            rows += [(id_, time, item) for item in transaction]
    rng.shuffle(rows)
    return rows


def random_taxonomy(rng, nodes):
    """(child, parent) edges of a DAG. Parents come later in `nodes`, and a node may have two."""
    edges = []
    for at, child in enumerate(nodes[:-1]):
        later = nodes[max(at + 1, len(nodes) - 4) :]
        n_parents = rng.choice([1, 2] if at == 0 else [0, 1, 1, 1, 2])
        edges += [(child, parent) for parent in rng.sample(later, min(n_parents, len(later)))]
    return edges


def random_constraints(rng):
    """One to four time constraints, in ticks."""
    names = rng.sample([*DURATIONS, "max_gap", "window_size", "adjacent"], rng.choice([1, 1, 2, 2, 3, 4]))
    min_gap = rng.choice([0, 1, 1, 2, 3])
    values = {
        "min_gap": min_gap,
        "max_gap": rng.randint(2, 6) + (min_gap if "min_gap" in names else 0),
        "window_size": rng.randint(1, 3),
        "max_span": rng.randint(3, 9),
        "adjacent": True,
    }
    return {name: values[name] for name in names if name != "adjacent" or "window_size" not in names}


def random_filters(rng, patterns, items):
    """One to three size and item filters, which a pattern of middling size passes."""
    model = rng.choice(patterns[len(patterns) // 5 : len(patterns) * 2 // 3 + 1])
    held = sorted({item for step in model for item in step})
    values = {
        "min_steps": min(len(model), rng.randint(2, 3)),
        "max_steps": len(model),
        "max_items": oracle.n_items(model),
        "starts_with": sorted({rng.choice(model[0]), *rng.sample(items, rng.randint(0, 1))}),
        "ends_with": sorted({rng.choice(model[-1]), *rng.sample(items, rng.randint(0, 1))}),
        "contains": rng.sample(held, min(len(held), rng.randint(1, 2))),
    }
    return {name: values[name] for name in rng.sample(list(values), rng.choice([1, 1, 2, 3]))}


def lowest_threshold(database, max_items, budget):
    """The lowest count that leaves at most `budget` frequent patterns (but not none), and those patterns."""
    found = 1, []
    for count in range(database.n_sequences, 0, -1):
        patterns = list(islice(database.frequent(count, max_items=max_items), budget + 1))
        if len(patterns) > budget and found[1]:
            break
        found = count, patterns
    return found


def random_case(
    seed,
    *,
    constraints=True,
    taxonomy=True,
    filters=True,
    keep=True,
    top_k=True,
    shape=None,
    time_type="integer",
    item_type=None,
    nulls=False,
):
    """(rows, options) for `oracle.mine` and the product alike.

    Each switch is a family of options: False never draws it, True sometimes does, and a number is the
    chance that it does (1.0 for always). `shape` is one of SHAPES, `time_type` one of TIME_TYPES and
    `item_type` int or str; None draws one. A `long` case always has `max_items`, and is drawn only
    when filters may be.
    """
    rng = random.Random(seed)

    def drawn(switch, usual):
        return rng.random() < (usual if switch is True else switch)

    shape = shape or rng.choices(SHAPES, [7, 2, 1 if filters else 0])[0]
    names = TEXT_ITEMS if (item_type or rng.choice([int, str])) is str else INTEGER_ITEMS
    nodes = rng.sample(names, rng.randint(3, 4 if shape == "long" else 6) + 2)
    items = nodes[:-2]
    rows = random_rows(rng, items, shape)
    if nulls:
        id_, time, item = rows[0]
        rows += [(None, time, item), (id_, None, item), (id_, time + 1, None)]
        rows += [(1000, None, item), (1001, time, None)]

    options = random_constraints(rng) if drawn(constraints, 0.6) else {}
    if drawn(taxonomy, 0.35):
        options["taxonomy"] = random_taxonomy(rng, nodes)
    database = oracle.Database(rows, **options)
    if "taxonomy" in options and rng.random() < 0.4:
        options["min_interest"] = rng.choice([0.9, 1.0, 1.1, 1.25, 1.5])

    # A threshold cannot bound the answer when every sequence is much alike.
    if shape == "long" or len(list(islice(database.frequent(database.n_sequences), 401))) > 400:
        options["max_items"] = rng.randint(3, 4)
    budget = rng.choice([60, 100] if shape == "wide" else [60, 150, 300])
    min_count, patterns = lowest_threshold(database, options.get("max_items"), budget)
    if rng.random() < 0.6:
        options["min_count"] = min_count
    else:
        options["min_support"] = (min_count - rng.choice([0, 0.5])) / database.n_sequences

    if drawn(filters, 0.4):
        options |= random_filters(rng, patterns, items)
    if drawn(keep, 0.45):
        options["keep"] = rng.choice(["closed", "maximal"])
    if drawn(top_k, 0.25):
        # No more than the answer has, so that top_k alone never needs a lower threshold.
        size = len(oracle.mine(rows, **options))
        options["top_k"] = rng.randint(max(1, size // 3), max(1, size - 1))
        if size and options.get("keep") != "maximal" and rng.random() < 0.6:
            options.pop("min_count", None)
            options.pop("min_support", None)

    as_time, as_duration = TIME_TYPES[time_type or rng.choice(list(TIME_TYPES))]
    rows = [(id_, None if time is None else as_time(time), item) for id_, time, item in rows]
    return rows, {name: as_duration(value) if name in DURATIONS else value for name, value in options.items()}
