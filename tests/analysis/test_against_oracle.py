"""Every analysis on random data and random mixes of options, against brute force."""

import math
import os
import random
from fractions import Fraction

import pytest

from tests import oracle
from tests.cases import random_case
from tests.ways import by_macro, by_python, frozen, store

MORE = int(os.environ.get("SEQMINE_MORE_SEEDS", "1"))
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def cases(python, macro):
    """A macro takes longer to plan than these inputs take to run, so it gets fewer."""
    ways = [(by_python, range(python * MORE)), (by_macro, range(1000, 1000 + macro * MORE))]
    listed = [pytest.param(way, seed, id=f"{way.__name__}-{seed}") for way, seeds in ways for seed in seeds]
    return pytest.mark.parametrize(("way", "seed"), listed)


def counting(options):
    return {name: value for name, value in options.items() if name in (*oracle.CONSTRAINTS, "taxonomy")}


def quantile(values, fraction):
    return sorted(values)[math.ceil(fraction * len(values)) - 1]


@cases(8, 4)
def test_matches_and_gaps_are_the_oracles(con, way, seed):
    rows, options = random_case(
        seed, constraints=0.85, keep=False, top_k=False, time_type=None, nulls=seed % 2
    )
    limits, rng = counting(options), random.Random(seed)
    mined = dict(oracle.mine(rows, **options))
    items = oracle.Database(rows, **limits).items
    made_up = [
        tuple(
            tuple(sorted(set(rng.choices(items, k=rng.choice([1, 1, 2, 3])))))
            for _ in range(rng.randint(1, 5))
        )
        for _ in range(25)
    ]
    patterns = sorted({*mined, *made_up})
    # As a person might write them: in any order, some twice, and with steps unsorted or repetitive.
    messy = [
        [[*reversed(step), step[0]] for step in pattern] for pattern in rng.sample(patterns, len(patterns))
    ]
    store(con, "events", rows)
    store(con, "patterns", [(pattern,) for pattern in messy + messy[:3]], "pattern")

    above, constraints = oracle.ancestors(limits.get("taxonomy")), {**limits}
    constraints.pop("taxonomy", None)
    data = {id_: oracle.matcher(s, above, **constraints) for id_, s in sorted(oracle.sequences(rows).items())}
    expected = {p: {id_: times for id_, match in data.items() if (times := match(p))} for p in patterns}

    found = [
        (frozen(r["pattern"]), r["id"], r["times"])
        for r in way(con, "match_all", "events", "patterns", **limits)
    ]
    assert found == [(p, id_, times) for p in patterns for id_, times in expected[p].items()]
    assert {p: sum(row[0] == p for row in found) for p in mined} == mined

    longest = max(mined or patterns, key=len)
    assert {r["id"]: r["times"] for r in way(con, "match", "events", longest, **limits)} == expected[longest]

    profiled = way(con, "profile", "events", "patterns", **limits)
    in_order = sorted(patterns, key=lambda p: (-len(expected[p]), oracle.n_items(p), p))
    assert [frozen(row["pattern"]) for row in profiled] == in_order
    for pattern, row in zip(in_order, profiled, strict=True):
        matches = [list(map(oracle.exact, times)) for times in expected[pattern].values()]
        assert (row["support_count"], row["support"]) == (len(matches), len(matches) / len(data))
        assert (row["n_steps"], row["n_items"]) == (len(pattern), oracle.n_items(pattern))
        gaps = [[times[i] - times[i - 1] for times in matches] for i in range(1, len(pattern))]
        for column, fraction in (("median_gaps", Fraction(1, 2)), ("p90_gaps", Fraction(9, 10))):
            if gaps and not matches:
                assert row[column] is None
            else:
                assert list(map(oracle.exact, row[column])) == [quantile(step, fraction) for step in gaps]


def fit_for_macro(way, options):
    """A macro cannot find its own threshold under every filter."""
    needs_floor = way is by_macro and "min_support" not in options and "min_count" not in options
    return options | {"min_count": 2} if needs_floor else options


@cases(8, 4)
def test_rules_are_the_oracles_whatever_is_filtered(con, way, seed):
    shape = "wide" if seed % 5 == 4 else "small"  # the oracle's lift is slow on long sequences
    rows, options = random_case(seed, shape=shape, constraints=0.8, filters=0.4, keep=0.4, nulls=seed % 2)
    options = {name: value for name, value in options.items() if (name[:4], value) != ("max_", 1)}
    if "min_support" not in options:
        options = {"min_count": 2} | options
    options |= {"min_confidence": [0, 0.5, 0.75][seed // 3 % 3]}
    options |= {"sort_by": ["support", "confidence", "lift"][seed % 3]}
    found = way(con, "rules", store(con, "events", rows), **options)
    assert [dict(list(rule.items())[1:]) for rule in found] == oracle.rules(rows, **options)


@cases(4, 4)
def test_compare_mines_each_cohort_and_counts_in_all(con, way, seed):
    rows, options = random_case(seed, shape="wide", nulls=seed % 2)
    options.setdefault("max_items", 3)
    rng, names = random.Random(seed), ["a", "B", None][: 2 + seed % 2]
    cohort_of = {id_: rng.choice(names) for id_ in sorted(oracle.sequences(rows))}
    if "min_count" in options:
        options["min_count"] = max(2, options["min_count"] // len(names))
    parts = {name: [row for row in rows if cohort_of.get(row[0], "") == name] for name in names}
    databases = {name: oracle.Database(part, **counting(options)) for name, part in parts.items()}

    expected = {}
    for pattern in {pattern for part in parts.values() for pattern, _ in oracle.mine(part, **options)}:
        total = sum(database.count(pattern) for database in databases.values())
        for name, database in databases.items():
            count, size = database.count(pattern), database.n_sequences
            elsewhere = (total - count) / (len(cohort_of) - size)
            expected[pattern, name] = (count, size, count / size, elsewhere, count / size - elsewhere)

    store(con, "events", [(*row, cohort_of.get(row[0], "x")) for row in rows], "id time item plan")
    found = way(con, "compare", "events", "plan", **options)
    assert len(found) == len(expected)
    assert {(frozen(r["pattern"]), r["cohort"]): tuple(r.values())[3:8] for r in found} == expected
    widest = [max(abs(expected[frozen(r["pattern"]), name][-1]) for name in names) for r in found]
    assert widest == sorted(widest, reverse=True)
