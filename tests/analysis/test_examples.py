"""Known answers, types, and patterns as people give them. Each runs in Python and as a macro."""

from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import duckdb
import pytest

import seqmine_sql
from tests.cases import FIXTURES, SMALL_CASES
from tests.ways import by_macro, by_python, store

REFUSED = (seqmine_sql.InputError, duckdb.InvalidInputException)
ZAKI = next(case["rows"] for case in SMALL_CASES if case["name"].startswith("Zaki"))
CLICKS = str(FIXTURES / "clicks.csv")
ABC = [(1, 1, "a"), (1, 2, "b"), (1, 2, "c"), (2, 1, "b"), (2, 4, "a")]


def test_zakis_example_has_the_ten_rules_of_arules_sequences(con, call):
    found = call("rules", store(con, "events", ZAKI), min_support=0.4, min_confidence=0.5)
    sure = ["(D) => (A)", "(D) => (B)", "(D) => (F)", "(D) => (B, F)"]
    sure += ["(D) -> (B) => (A)", "(D) -> (F) => (A)", "(D) -> (B, F) => (A)"]
    even = ["(B) => (A)", "(F) => (A)", "(B, F) => (A)"]
    assert len(found) == 10
    assert {row["label"]: (row["confidence"], row["consequent_support"]) for row in found} == (
        dict.fromkeys(sure, (1, 1)) | dict.fromkeys(even, (0.5, 1))
    )
    assert (found[-1]["antecedent"], found[-1]["consequent"]) == ([["D"], ["B", "F"]], ["A"])
    assert len(call("rules", "events", min_support=0.4, min_confidence=0.51)) == 7
    assert len(call("rules", "events", top_k=4)) == 4


@pytest.mark.parametrize(
    ("options", "times"),
    [
        ({}, [[10, 45, 90]]),
        ({"max_gap": 30, "min_gap": 5}, [[50, 65, 90]]),
        ({"max_gap": 24}, []),
        ({"max_span": 40}, [[50, 65, 90]]),
        ({"max_span": 39}, []),
        ({"adjacent": True}, [[50, 65, 90]]),
        ({"min_gap": 35}, []),
    ],
)
def test_the_papers_match_leaves_its_first_try(con, call, options, times):
    baskets = {10: [1, 2], 25: [4, 6], 45: [3], 50: [1, 2], 65: [3], 90: [2, 4], 95: [6]}
    store(con, "events", [(1, time, item) for time, items in baskets.items() for item in items])
    assert [row["times"] for row in call("match", "events", [[1, 2], [3], [4]], **options)] == times


@pytest.mark.parametrize(
    ("kind", "first", "second", "gap"),
    [
        ("tinyint", -100, 100, 200),
        ("ubigint", 2**64 - 3, 2**64 - 1, 2),
        ("bigint", 2**62, 2**62 + 1, 1),
        ("decimal(2, 1)", Decimal("-9.5"), Decimal("9.5"), 19),
        ("double", 0.1, 0.4, 0.3),
        ("date", date(2024, 2, 28), date(2024, 3, 1), timedelta(days=2)),
        ("timestamp", datetime(2024, 1, 1), datetime(2024, 2, 1, 0, 0, 0, 7), timedelta(31, 0, 7)),
        ("timestamp_ns", datetime(2024, 1, 1), datetime(2024, 1, 1, 1), timedelta(hours=1)),
        ("timestamptz", datetime(2024, 3, 30, tzinfo=UTC), datetime(2024, 4, 1, tzinfo=UTC), timedelta(2)),
    ],
)
def test_times_keep_their_type_and_gaps_are_exact(con, call, kind, first, second, gap):
    con.execute(f"create or replace table events (id int, time {kind}, item text)")
    con.execute("insert into events values (1, ?, 'a'), (1, ?, 'b')", [first, second])
    store(con, "wanted", [([["a"], ["b"]],)], "pattern")
    [match] = call("match", "events", [["a"], ["b"]])
    assert [(time, type(time)) for time in match["times"]] == [(first, type(first)), (second, type(second))]
    assert call("profile", "events", "wanted")[0]["median_gaps"] == [gap]


def test_a_macro_gives_text_times_as_they_are_written(con):
    store(con, "events", [(1, "9", "a"), (1, "10.5", "b"), (1, "110.5", "c"), (1, "110.50", "d")])
    store(con, "wanted", [([["a"], ["b"], ["c"]],)], "pattern")
    assert by_macro(con, "match", "events", [["a"], ["b"]])[0]["times"] == ["9", "10.5"]
    assert by_macro(con, "profile", "events", "wanted")[0]["p90_gaps"] == ["1.5", "100"]
    store(con, "events", [(1, "2024-01-01", "a"), (1, "2024-01-03 01:00", "b"), (1, "2024-01-04", "c")])
    assert by_macro(con, "profile", "events", "wanted")[0]["p90_gaps"] == ["2 days 01:00:00", "23:00:00"]


@pytest.mark.parametrize(
    ("items", "pattern"),
    [
        ((7, 30), [["7"], ["30"]]),
        (("7", "30"), [[7], [30]]),
        (("1.50", "007"), '[[1.50], ["007"]]'),
        (('say "1"', "it's \\"), r'[["say \"1\""], ["it' + "'" + r's \\"]]'),
        ((date(2024, 1, 1), date(2024, 1, 2)), [["2024-01-01"], ["2024-01-02"]]),
    ],
)
def test_items_follow_the_column(con, call, items, pattern):
    store(con, "events", [(1, 1, items[0]), (1, 2, items[1]), (2, 1, items[1]), (2, 2, items[0])])
    assert call("match", "events", pattern) == [{"id": 1, "times": [1, 2]}]


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ([[1.5]], "1.5.*of type INTEGER"),
        ([["007"]], "007.*of type INTEGER"),
        ([[1], []], "empty step"),
        ("[]", "no steps"),
        ([[1, None]], "null"),
        ([1, 2], "list of steps"),
        ("[1, 2]", "list of steps"),
        ("[[[1]]]", "list of steps"),
        ("(1) -> (2)", "list of steps"),
        (None, "null|list of steps"),
    ],
)
def test_a_bad_pattern_is_refused(con, call, pattern, cause):
    with pytest.raises(REFUSED, match=cause):
        call("match", store(con, "events", [(1, 1, 1), (1, 2, 2), (1, 3, 7)]), pattern)


@pytest.mark.parametrize(
    ("select", "cause"),
    [
        ("[[1], []] as pattern", "empty step"),
        ("[]::int[][] as pattern", "no steps"),
        ("null::int[][] as pattern", "null"),
        ("[[null, 1]] as pattern", "null"),
        ("[['x']] as pattern", "x.*of type INTEGER"),
        ("'oops' as pattern", "oops"),
        ("[1] as pattern", "list"),
        ("1 as other", "pattern.*other"),
    ],
)
def test_a_bad_table_of_patterns_is_refused(con, call, select, cause):
    con.execute(f"create or replace table wanted as select {select}")
    with pytest.raises(REFUSED, match=cause):
        call("profile", store(con, "events", [(1, 1, 1)]), "wanted")


@pytest.mark.parametrize("extension", ["csv", "jsonl", "parquet"])
def test_written_patterns_are_read_back(con, call, tmp_path, extension):
    items = ["a,b", 'q"', "=1", "007", " -> ", "é\n"]
    store(con, "events", [(id_, time, item) for id_ in (1, 2) for time, item in enumerate(items[id_ - 1 :])])
    with seqmine_sql.mine("events", con=con, min_count=1) as result:
        result.write(path := str(tmp_path / f"patterns.{extension}"))
        assert [dict(list(row.items())[:6]) for row in call("profile", "events", path)] == result.to_dicts()


def test_a_callers_cte_and_names_like_our_parameters(con):
    store(con, "source", [(*row, "x") for row in ABC], "id time pattern patterns")
    found = con.sql(
        "with patterns as (select [['a'], ['c', 'b']] as pattern, 1 as source) "
        "select label, id from seq_match_all('source', 'patterns', item_col := 'pattern')"
    )
    assert found.fetchall() == [("(a) -> (b, c)", 1)]


def test_several_id_columns_and_baskets_in_a_cell(con, call):
    store(con, "events", [(1, 1, 1, "a"), (1, 1, 2, "b;c"), (1, 2, 3, "b;c")], "who visit time item")
    found = call("match", "events", [["a"], ["b", "c"]], id_col=["who", "visit"], item_separator=";")
    assert found == [{"id": {"who": 1, "visit": 1}, "times": [1, 2]}]


def test_nothing_in_gives_nothing_out(con, call):
    con.execute("create or replace table events (id int, time int, item text, plan text)")
    store(con, "wanted", [([["a"], ["b"]],)], "pattern")
    assert call("match_all", "events", "wanted") == []
    assert [(row["support_count"], row["support"]) for row in call("profile", "events", "wanted")] == [(0, 0)]
    assert call("rules", "events", min_count=1) == call("compare", "events", "plan", min_count=1) == []
    con.execute("delete from wanted")
    assert call("profile", store(con, "events", ABC), "wanted") == []


def test_an_item_that_never_occurs_is_named(con):
    with pytest.warns(UserWarning, match="No sequence has the item 'z'") as caught:
        assert by_python(con, "match", store(con, "events", ABC), [["a"], ["z"]]) == []
    assert len(caught) == 1


def test_a_rare_pattern_has_its_true_count(call):
    found = call("compare", CLICKS, "plan", min_support=1, max_items=1)
    assert [tuple(row.values())[2:] for row in found if row["label"] == "(cart)"] == [
        ("free", 1, 3, 1 / 3, 1, 1 / 3 - 1, 1 / 3, 1),
        ("paid", 3, 3, 1, 1 / 3, 1 - 1 / 3, 3, 1),
    ]


def test_a_lone_cohort_has_no_elsewhere(con, call):
    store(con, "events", [(*row, None) for row in ABC], "id time item plan")
    found = call("compare", "events", "plan", min_count=2)
    assert [tuple(row.values())[2:] for row in found] == [(None, 2, 2, 1, None, None, None, None)] * 2


@pytest.mark.parametrize("other", ["paid", None])
def test_an_id_in_two_cohorts_is_refused(con, call, other):
    store(con, "events", [(7, 1, "a", "free"), (7, 2, "b", other)], "id time item plan")
    with pytest.raises(REFUSED, match=f"id 7 is in more than one cohort: free and {other or 'null'}"):
        call("compare", "events", "plan", min_count=1)


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (["rules"], {"min_count": 1, "min_confidence": 50}, "min_confidence is 50"),
        (["rules"], {"min_count": 1, "max_steps": 1}, "two steps"),
        (["rules"], {"top_k": 3, "sort_by": "lift"}, "highest lift.*Add min_support or min_count"),
        (["rules"], {"min_count": 1, "sort_by": "label"}, "support, confidence, lift"),
        (["compare", "tier"], {"min_count": 1}, "tier.*plan"),
        (["compare", None], {"min_count": 1}, "cohort_col"),
        (["compare", "plan"], {}, "min_support"),
        (["match", [["home"]]], {"max_gap": 3}, "max_gap"),
    ],
)
def test_a_wrong_call_names_its_cause(call, arguments, options, cause):
    with pytest.raises(REFUSED, match=cause):
        call(arguments[0], CLICKS, *arguments[1:], **options)
