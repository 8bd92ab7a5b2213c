"""What lift says of chance, which rules top_k gives, and rules as patterns."""

import functools
import random
import statistics
from collections import defaultdict

import pyarrow
import pytest

import seqmine_sql
from tests import oracle
from tests.cases import FIXTURES
from tests.ways import by_macro, by_python, store

CLICKS = str(FIXTURES / "clicks.csv")
CONSTRAINTS = [
    {},
    {"min_gap": 2},
    {"max_gap": 3},
    {"adjacent": True},
    {"max_span": 6},
    {"window_size": 2},
    {"window_size": 2, "max_gap": 4},
    {"taxonomy": {"child": list(range(8)), "parent": [100 + item // 2 for item in range(8)]}},
]


@functools.cache
def independent(lengths, *, baskets, planted=False):
    """Items 0 to 7 at random. `planted` adds 50, which 51 mostly follows, one and two transactions later."""
    rng, rows = random.Random(0), []
    for id_ in range(1200):
        times = [0]
        while len(times) < lengths[id_ % len(lengths)]:
            times.append(times[-1] + rng.randint(1, 2))
        for time in times:
            items = [item for item in range(8) if rng.random() < 0.2] if baskets else [rng.randrange(8)]
            rows += [(id_, time, item) for item in items]
        if planted and len(times) > 2 and rng.random() < 0.2:
            at = rng.randrange(len(times) - 2)
            rows += [(id_, times[at], 50)] + [(id_, times[at + n], 51) for n in (1, 2) if rng.random() < 0.8]
    return pyarrow.table(list(zip(*rows, strict=True)), names=["id", "time", "item"])


@pytest.mark.parametrize("constraints", CONSTRAINTS, ids=",".join)
@pytest.mark.parametrize(
    ("lengths", "baskets"), [((10,), False), ((2, 4, 8, 24), True)], ids=["even", "uneven"]
)
def test_independent_items_have_a_lift_of_one(lengths, baskets, constraints):
    lifts = defaultdict(list)
    for rule in seqmine_sql.rules(
        independent(lengths, baskets=baskets), min_count=5, max_items=3, **constraints
    ):
        lifts[tuple(map(len, rule["pattern"]))].append(rule["lift"])
    shapes = [(1, 1), (1, 1, 1), *[(1, 2), (2, 1)] * (baskets or "window_size" in constraints)]
    medians = {shape: statistics.median(lifts[shape]) for shape in shapes}
    assert medians == pytest.approx(dict.fromkeys(shapes, 1), abs=0.07)


@pytest.mark.parametrize("constraints", CONSTRAINTS, ids=",".join)
def test_a_planted_dependency_has_the_highest_lift(constraints):
    events = independent((2, 4, 8, 24), baskets=True, planted=True)
    first, *rest = seqmine_sql.rules(events, min_count=60, max_items=2, sort_by="lift", **constraints)
    assert first["label"] == "(50) => (51)" and first["lift"] > 3
    assert max(rule["lift"] for rule in rest if rule["consequent"] != [51]) < 1.5


def test_lift_by_hand(con, call):
    """Of seven transactions, two hold b. After their first a, the sequences have two, none and one left."""
    rows = [
        (id_, time, item) for id_, items in enumerate(["axb", "xa", "ab"]) for time, item in enumerate(items)
    ]
    (rule,) = call("rules", store(con, "events", rows), min_count=2)
    assert rule["lift"] == round(2 / ((1 - (5 / 7) ** 2) + 0 + (1 - 5 / 7)), 6)
    assert (rule["confidence"], rule["consequent_support"]) == (2 / 3, 2 / 3)


def test_a_consequent_in_every_transaction_is_no_surprise(con, call):
    (rule,) = call("rules", store(con, "events", [(1, 1, "a"), (1, 2, "a"), (2, 1, "a")]), min_count=1)
    assert (rule["confidence"], rule["lift"]) == (0.5, 1)


def habits():
    """The rules of a common item are many and unsure. The only sure ones are rarer than all of those."""
    rows = [(id_, 0, 0) for id_ in range(60)]
    rows += [(id_, 1, 1 + id_ % 15) for id_ in range(60)] + [(id_, 1, 21 + id_ % 12) for id_ in range(60)]
    return rows + [(id_, time, 100 + 2 * (id_ // 2) + time) for id_ in range(100, 106) for time in (0, 1)]


@pytest.mark.parametrize(
    "options",
    [
        {"top_k": 2},
        {"top_k": 2, "min_count": 2},
        {"top_k": 9, "min_count": 2},
        {"top_k": 2, "min_count": 2, "keep": "maximal"},
        {"top_k": 1, "keep": "closed"},
    ],
    ids=str,
)
def test_top_k_counts_the_rules_that_pass(con, call, options):
    rows = habits()
    found = call("rules", store(con, "events", rows), min_confidence=0.9, **options)
    expected = ["(200) => (201)", "(202) => (203)", "(204) => (205)"][: options["top_k"]]
    assert [rule["label"] for rule in found] == expected


@pytest.mark.parametrize("way", [by_python, by_macro])
def test_top_k_alone_counts_longer_rules_that_pass(con, way):
    rows = [(id_, time, item) for id_, _, item in habits() for time in [item]]
    options = {"top_k": 1, "min_steps": 3, "min_confidence": 0.25}
    found = way(con, "rules", store(con, "events", rows), **options)
    assert (
        [rule["pattern"] for rule in found]
        == [r["pattern"] for r in oracle.rules(rows, min_count=1, **options)]
        != []
    )


def test_each_order_has_its_own_top(call):
    tops = []
    for column, sort_by in [("support_count", "support"), ("confidence", "confidence"), ("lift", "lift")]:
        every = call("rules", CLICKS, min_count=3, sort_by=sort_by)
        assert [rule[column] for rule in every] == sorted((rule[column] for rule in every), reverse=True)
        tops.append(call("rules", CLICKS, min_count=3, sort_by=sort_by, top_k=4))
        assert tops[-1] == every[:4]
    assert tops[0] != tops[1] != tops[2] != tops[0]


@pytest.mark.parametrize("mining", [{}, {"top_k": 2}])
def test_a_result_ranks_its_rules_as_the_function_does(mining):
    ranking = {"min_confidence": 0.7, "sort_by": "lift", "top_k": 5}
    with seqmine_sql.mine(CLICKS, min_count=3, **mining) as result:
        found = result.rules(**ranking).to_dicts()
    assert found == seqmine_sql.rules(CLICKS, min_count=3, **ranking).to_dicts() and len(found) == 5


@pytest.mark.parametrize("kept_as", ["object", "table", "csv", "json", "parquet", "spmf"])
def test_rules_are_accepted_as_patterns(con, tmp_path, kept_as):
    with seqmine_sql.rules(CLICKS, con=con, min_count=3, min_confidence=0.8) as rules:
        counts = {str(rule["pattern"]): rule["support_count"] for rule in rules}
        patterns = {"object": rules, "table": "saved_rules"}.get(kept_as, str(tmp_path / f"rules.{kept_as}"))
        if kept_as == "table":
            rules.save(patterns, replace=True)
        elif kept_as != "object":
            rules.write(patterns)
        for way in [by_python] if kept_as in ("object", "spmf") else [by_python, by_macro]:
            profiled = way(con, "profile", CLICKS, patterns)
            assert {str(row["pattern"]): row["support_count"] for row in profiled} == counts
            assert len(way(con, "match_all", CLICKS, patterns)) == sum(counts.values()) > 0
