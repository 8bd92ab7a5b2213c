"""Each option changes the answer, and a wrong one is refused by name."""

from datetime import date, datetime, timedelta
from decimal import Decimal

import duckdb
import pytest

import seqmine_sql
from seqmine_sql import InputError
from seqmine_sql.mining.apriori_some import next_length
from tests import oracle
from tests.ways import by_macro, by_python, store

SHOP = [
    (id_, time, item)
    for id_, visits in {
        1: {0: "tea", 1: "cake", 5: "jam tea", 6: "bun"},
        2: {0: "tea", 2: "nut", 3: "cake", 9: "jam"},
        3: {1: "cola", 2: "cake", 4: "jam tea"},
        4: {3: "tea", 4: "bun", 5: "cola"},
    }.items()
    for time, items in visits.items()
    for item in items.split()
]
DRINKS = [("tea", "drink"), ("cola", "drink")]
REFUSED = (InputError, duckdb.InvalidInputException)


@pytest.mark.parametrize(
    "option",
    [
        {"min_count": 3},
        {"min_count": None, "min_support": 0.75},
        {"top_k": 4},
        {"min_count": None, "top_k": 30},
        {"keep": "closed"},
        {"keep": "maximal"},
        {"min_gap": 1},
        {"max_gap": 2},
        {"window_size": 1},
        {"max_span": 5},
        {"adjacent": True},
        {"taxonomy": DRINKS},
        {"min_steps": 2},
        {"max_steps": 2},
        {"max_items": 1},
        {"starts_with": ["cake"]},
        {"ends_with": ["cake", "bun"]},
        {"contains": ["tea", "jam"]},
    ],
    ids=str,
)
def test_an_option_changes_the_answer(mine, option):
    options = {name: value for name, value in {"min_count": 2, **option}.items() if value is not None}
    assert mine(SHOP, **options) == oracle.mine(SHOP, **options) != oracle.mine(SHOP, min_count=2)


def test_min_interest_changes_the_answer(mine):
    options = {"min_count": 2, "taxonomy": DRINKS}
    found = mine(SHOP, min_interest=1.1, **options)
    assert found == oracle.mine(SHOP, min_interest=1.1, **options) != oracle.mine(SHOP, **options)


def lengths_counted_forward(**options):
    rows = [(id_, time, time) for id_ in range(2) for time in range(7)]
    with seqmine_sql.mine(rows, min_count=2, **options) as result:
        assert [row["n_steps"] for row in result] == [7]
        return [p.k for p in result.passes if p.counted and p.phase == "forward" and p.candidates]


def test_the_algorithms_count_different_lengths():
    assert lengths_counted_forward(algorithm="apriori-all") == [1, 2, 3, 4, 5, 6, 7]
    assert lengths_counted_forward(algorithm="apriori-some") == [1, 2, 3]
    assert lengths_counted_forward(algorithm="apriori-some", next_length=lambda k, hit: 2 * k) == [1, 2, 4]
    assert lengths_counted_forward(algorithm="dynamic-some") == [1, 2, 4, 6]
    assert lengths_counted_forward(algorithm="dynamic-some", stride=3) == [1, 2, 3, 6]


def test_next_follows_the_hit_ratios():
    hits = [0, 0.665, 0.666, 0.749, 0.75, 0.799, 0.8, 0.849, 0.85, 1]
    assert [next_length(4, hit) for hit in hits] == [5, 5, 6, 6, 7, 7, 8, 8, 9, 9]


def test_on_pass_hears_of_each_pass():
    heard = []
    with seqmine_sql.mine(SHOP, min_count=2, on_pass=heard.append) as result:
        assert heard == result.passes
        assert sum(done.large for done in heard) == len(result)


def test_a_results_own_support_finds_it_again(mine):
    rows = [(id_, 1, "a" if id_ < 7 else "b") for id_ in range(100)]
    assert len(mine(rows, min_support=7 / 100)) == 2
    assert len(mine(rows, min_support=0.0701)) == 1


@pytest.mark.parametrize("call", [by_python, by_macro])
def test_composite_ids(con, call):
    rows = [(1, 1, 1, "a"), (1, 2, 2, "b"), (2, 1, 1, "a"), (2, 1, 2, "b"), (2, None, 3, "c")]
    store(con, "visits", rows, "usr session time item")

    def counts(id_col):
        found = call(
            con, "mine", "visits", id_col=id_col, min_count=1, min_steps=2, max_steps=2, ends_with=["b"]
        )
        return [(row["label"], row["support_count"], row["support"]) for row in found]

    assert counts("usr") == [("(a) -> (b)", 2, 1)]
    with pytest.warns() if call is by_python else duckdb.connect():
        assert counts(["usr", "session"]) == [("(a) -> (b)", 1, 1 / 3)]


@pytest.mark.parametrize(
    ("first", "second", "gap", "less"),
    [
        ("0.1::double", "0.4::double", 0.3, 0.29),
        ("0.1::float", "0.4::float", 0.3, 0.29),
        ("9007199254740993", "9007199254740994", 1, 0.5),
        ("-9223372036854775807", "-9223372036854775800", 7, 6),
        ("date '2024-02-28'", "date '2024-03-01'", timedelta(days=2), timedelta(hours=47)),
        ("date '0001-01-01'", "date '9999-12-31'", date.max - date.min, timedelta(days=3_000_000)),
        ("timestamp '2024-01-01 23:59'", "timestamp '2024-01-02 00:01'", "2m", "119 seconds"),
        ("timestamp_ns '2024-01-01 00:00:00'", "timestamp_ns '2024-01-01 00:00:00.000001001'", "2us", "1us"),
        ("timestamptz '2024-10-27 02:30:00+02'", "timestamptz '2024-10-27 02:30:00+01'", "1h", "59m"),
        ("'2024-10-27T02:30:00+02:00'", "'2024-10-27T02:30:00+01:00'", "1h", "59m"),
        (
            "timestamptz_ns '2024-01-01 00:00:00Z'",
            "timestamptz_ns '2024-01-01 00:00:00.000001001Z'",
            "2us",
            "1us",
        ),
        ("'9'", "'10'", 1, 0.5),
        ("'-10.5'", "'-9'", 1.5, 1.4),
    ],
)
def test_gaps_are_exact_in_every_type_of_time(con, mine, first, second, gap, less):
    rows = f"values (1, {first}, 'b'), (1, {second}, 'a')"
    con.execute(f"create or replace table two as from ({rows}) t(id, time, item)")
    expected = [((("b",), ("a",)), 1)]
    options = {"min_count": 1, "min_steps": 2}
    assert mine("two", max_gap=gap, min_gap=less, **options) == expected
    assert mine("two", max_gap=less, **options) == []
    assert mine("two", min_gap=gap, **options) == []


@pytest.mark.parametrize("call", [by_python, by_macro])
def test_labels_quote_what_could_be_misread(con, call):
    items = ["plain text", "a,b", "(x)", 'say "hi"', "a -> b", " pad"]
    store(con, "odd", [(n, 1, item) for n, item in enumerate(items)])
    labels = {row["label"] for row in call(con, "mine", "odd", min_count=1)}
    assert labels == {
        "(plain text)",
        '("a,b")',
        '("(x)")',
        '("say ""hi""")',
        '("a -> b")',
        '(" pad")',
    }


@pytest.mark.parametrize(
    "item", [7, Decimal("1.50"), 2.5, date(2024, 1, 2), datetime(2024, 1, 2, 3), True], ids=repr
)
def test_filters_take_the_type_of_the_items(con, mine, item):
    store(con, "typed", [(1, 1, item), (2, 1, item)])
    assert mine("typed", min_count=2, contains=[str(item).lower()]) == [(((item,),), 2)]


@pytest.mark.parametrize("item", ["007", 1.5, "x", 2**40])
def test_an_item_that_does_not_survive_the_cast(mine, item):
    with pytest.raises(REFUSED, match=r"starts_with has .*, but the items are of type INTEGER"):
        mine([(1, 1, 7)], min_count=1, starts_with=[item])


WRONG = [
    ({}, "min_support"),
    ({"min_support": 0}, "min_support is 0.*above 0 and at most 1"),
    ({"min_support": 5}, "give min_count"),
    ({"min_support": "lots"}, "min_support is"),
    ({"min_support": 0.5, "min_count": 1}, "not both"),
    ({"min_count": 0}, "min_count is 0"),
    ({"min_count": 1.5}, "min_count is 1.5"),
    ({"top_k": -1}, "top_k is -1"),
    ({"top_k": 3, "keep": "maximal"}, "top_k cannot choose"),
    ({"min_count": 1, "keep": "some"}, "keep"),
    ({"min_count": 1, "max_items": 0}, "max_items is 0"),
    ({"min_count": 1, "max_patterns": 0}, "max_patterns is 0"),
    ({"min_count": 1, "min_steps": 3, "max_steps": 2}, "no pattern could pass"),
    ({"min_count": 1, "max_gap": -1}, "max_gap is -1.*negative"),
    ({"min_count": 1, "max_gap": "soon"}, "max_gap is"),
    ({"min_count": 1, "max_gap": 1e-30}, "max_gap"),
    ({"min_count": 1, "max_span": "1 month"}, "no fixed length"),
    ({"min_count": 1, "min_gap": timedelta(days=1)}, "min_gap is an interval, but the times are numbers"),
    ({"min_count": 1, "adjacent": True, "window_size": 1}, "adjacent cannot be used with window_size"),
    ({"min_count": 1, "adjacent": "perhaps"}, "adjacent"),
    ({"min_count": 1, "min_interest": 1.1}, "needs a taxonomy"),
    ({"min_count": 1, "taxonomy_levels": ["a", "b"]}, "needs taxonomy"),
    ({"min_count": 1, "contains": [None]}, "contains.*null"),
    ({"min_count": 1, "contains": list(range(62))}, "61"),
    ({"min_count": 1, "item_col": "product"}, r"product.*id, time, item"),
]


@pytest.mark.parametrize(("options", "message"), WRONG, ids=[message for _, message in WRONG])
def test_wrong_options_are_refused_on_an_empty_table(con, mine, options, message):
    con.execute("create or replace table nothing (id int, time int, item int)")
    with pytest.raises(REFUSED, match=message):
        mine("nothing", **options)


def test_times_too_large_for_a_constraint(mine):
    rows = [(1, 1e25, "a"), (1, 2e25, "b")]
    assert len(mine(rows, min_count=1)) == 3
    with pytest.raises(REFUSED, match="over 19 digits"):
        mine(rows, min_count=1, max_gap=1)


def test_zero_is_no_gap_and_no_window(mine):
    rows = [(1, 0.0, "a"), (1, 1e-20, "b")]
    assert mine(rows, min_count=1, min_gap=0, window_size=0) == oracle.mine(rows, min_count=1)


def test_min_count_is_the_one_asked_for():
    assert seqmine_sql.mine(SHOP, min_support=0.5, top_k=1).min_count == 2


def test_a_number_is_no_duration_for_dates(mine):
    with pytest.raises(REFUSED, match=r"max_gap is .*number"):
        mine([(1, date(2024, 1, 1), "a")], min_count=1, max_gap=30)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"algorithm": "spade"}, "one of gsp"),
        ({"algorithm": "apriori-all", "max_gap": 1, "adjacent": True}, "does not take max_gap, adjacent"),
        ({"algorithm": "dynamic-some", "taxonomy": DRINKS}, "does not take taxonomy"),
        ({"algorithm": "apriori-some", "keep": "all"}, "only maximal"),
        ({"stride": 3}, "belongs to the algorithm dynamic-some"),
        ({"next_length": max}, "belongs to the algorithm apriori-some"),
        ({"algorithm": "apriori-some", "next_length": lambda k, hit: k}, "greater whole number"),
        ({"min_suport": 1}, "Did you mean min_support"),
    ],
)
def test_wrong_options_of_the_driver(options, message):
    with pytest.raises(InputError, match=message):
        seqmine_sql.mine(SHOP, min_count=2, **options)


@pytest.mark.parametrize(
    "options", [{}, {"top_k": 2}, {"keep": "maximal", "window_size": 1}, {"adjacent": True}], ids=str
)
def test_no_rows_and_nothing_large(con, mine, options):
    con.execute("create or replace table nothing (id int, time int, item int)")
    assert mine("nothing", min_support=0.5, **options) == []
    assert mine(SHOP, min_count=9, **options) == []


@pytest.mark.parametrize("algorithm", ["apriori-all", "apriori-some", "dynamic-some"])
def test_nothing_large_in_1995(driver, algorithm):
    assert driver(SHOP, min_count=9, algorithm=algorithm) == []
