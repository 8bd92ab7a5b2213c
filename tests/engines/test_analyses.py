"""match, match_all, profile, rules and compare give on every engine what DuckDB does, to the byte.

tests/analysis holds DuckDB to the brute force.
"""

import random
import re

import pytest

import seqmine_sql
from seqmine_sql.errors import InputError
from tests import oracle
from tests.cases import random_case
from tests.engines.marks import cases, in_warehouses, on

pytestmark = pytest.mark.filterwarnings("ignore::seqmine_sql.errors.SkippedRowsWarning")


def counting(options):
    return {name: value for name, value in options.items() if name in (*oracle.CONSTRAINTS, "taxonomy")}


def same(home, duckdb, function, *arguments, **options):
    expected = duckdb.call(function, *arguments, **options)
    assert home.call(function, *arguments, **options) == expected
    return expected


@cases("seed", postgres=range(6), spark=[0])
def test_matches_and_profiles(home, duckdb, seed):
    rows, options = random_case(
        seed, constraints=0.8, keep=False, top_k=False, time_type=None, nulls=seed % 2
    )
    mined = dict(oracle.mine(rows, **options | {"max_items": 3}))
    patterns = [[list(step) for step in pattern] for pattern in mined]
    for each in (home, duckdb):
        each.store("events", rows)
    found = same(home, duckdb, "match_all", "events", patterns, **counting(options))
    assert len(found) == sum(mined.values()) > 0
    if home.name == "postgres":  # Spark's profile is tested with its times
        same(home, duckdb, "profile", "events", patterns, **counting(options))


@in_warehouses
def test_rules_count_the_parts_that_the_answer_lacks(home):
    rows = [(1, 1, 7), (1, 2, 8), (2, 1, 7), (2, 2, 8), (3, 1, 7), (4, 1, 8), (5, 1, 8)]
    found = home.call("rules", home.store("events", rows), min_count=2, min_steps=2, max_items=2)
    assert [tuple(row.values()) for row in found] == [
        ("(7) => (8)", [[7]], [8], 2, 0.4, 2 / 3, 1.75, 0.8, [[7], [8]])
    ]


@in_warehouses
def test_rules_by_lift_under_a_window_and_a_gap_serve_as_patterns(home, duckdb):
    rng = random.Random(0)
    rows = [(n, rng.randrange(9), rng.choice("abC")) for n in range(12) for _ in range(6)]
    for each in (home, duckdb):
        each.store("events", rows)
    limits = {"window_size": 1, "max_gap": 4}
    options = {"min_count": 2, "max_items": 3, "sort_by": "lift", "min_confidence": 0.2, "top_k": 20}
    with seqmine_sql.rules("events", con=home.con, **limits, **options) as rules:
        found = rules.to_dicts()
        matched = home.call("match_all", "events", rules, **limits)
    assert [dict(list(rule.items())[1:]) for rule in found] == oracle.rules(rows, **limits, **options)
    assert any(len(rule["consequent"]) > 1 for rule in found)
    assert len(matched) == sum(rule["support_count"] for rule in found)


@on("postgres")
def test_rules_of_long_sequences_and_top_k_alone(home):
    """Chance misses the consequent so seldom here that the power underflows."""
    rows = [(n, time, 7) for n in range(2) for time in range(3)] + [(2, time, 7) for time in range(2000)]
    found = home.call("rules", home.store("events", rows), top_k=2, min_confidence=1, max_items=4)
    assert [(rule["label"], rule["lift"]) for rule in found] == [("(7) => (7)", 1), ("(7) -> (7) => (7)", 1)]


@cases("seed", postgres=[0, 1, 2, 4, 5, 6])
def test_rules(home, duckdb, seed):
    rows, options = random_case(seed, filters=False, keep=False, top_k=False)
    for each in (home, duckdb):
        each.store("events", rows)
    assert same(home, duckdb, "rules", "events", **options | {"keep": "maximal", "max_items": 3})


@in_warehouses
def test_compare(home, duckdb):
    rng = random.Random(0)
    rows = [
        (n, rng.randrange(3), rng.choice("abC"), [None, "pro"][n % 2]) for n in range(20) for _ in range(3)
    ]
    for each in (home, duckdb):
        each.store("events", rows, "id time item plan")
    assert same(home, duckdb, "compare", "events", "plan", min_count=2, max_items=2 - (home.name == "spark"))


@in_warehouses
def test_match_orders_ids_of_two_columns(home):
    ids = [("B", 9), ("B", 10), ("a", 2), ("a", 11)]
    home.store("events", [(*id_, time, 7) for id_ in reversed(ids) for time in (5, 3)], "shop n time item")
    found = home.call("match", "events", [[7], [7]], id_col=["shop", "n"])
    assert found == [{"id": {"shop": shop, "n": n}, "times": [3, 5]} for shop, n in ids]


@on("postgres")
def test_a_result_goes_on_from_where_it_is(home, duckdb):
    rows = [(n, time, (n * time) % 4, n % 2) for n in range(9) for time in range(4)]
    answers = []
    for each in (home, duckdb):
        with seqmine_sql.mine(
            each.store("events", rows, "id time item plan"), con=each.con, min_count=3
        ) as result:
            result.save("saved", replace=True)
            tables = [result.profile(), result.rules(), result.compare("plan"), result.match([[0], [2]])]
            tables += [result.match_all("saved"), seqmine_sql.profile("events", result, con=each.con)]
            answers.append([table.to_dicts() for table in tables])
            answers[-1].append(re.findall('<script id="data".*', result.plot().html)[0])
            for table in tables:
                table.close()
    assert answers[0] == answers[1] and all(answers[0])


@in_warehouses
def test_patterns_as_json_text_are_checked(home):
    home.store("events", [(1, 1, 7), (1, 2, 8)])
    with pytest.raises(InputError, match="'007', but the items are of type BIGINT"):
        home.call("profile", "events", home.store("asked", [('[["007"], [8]]',)], "pattern"))
    with pytest.raises(InputError, match="is not JSON such as"):
        home.call("profile", "events", home.store("asked", [("[7, 8]",)], "pattern"))
