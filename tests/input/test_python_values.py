"""Values as Python, NumPy and pandas hold them keep their meaning, or are refused by name."""

import json
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import duckdb
import numpy
import pandas
import polars
import pyarrow
import pytest

from seqmine_sql import InputError, mine
from seqmine_sql.core.keywords import Options
from seqmine_sql.core.options import Opening
from seqmine_sql.input import read_patterns
from tests.io_support import command, events, labels, opened, saved, table_of

TWO = [(1, 1, 1), (2, 1, 2)]
BIG = 2**60


def counts(source, **options):
    with mine(source, **options) as result:
        return [(row["pattern"], row["support_count"]) for row in result]


def typed(select):
    return duckdb.connect().sql(select)


def frame(times, items="ab"):
    return pandas.DataFrame({"id": 1, "time": times, "item": list(items)})


def test_a_taxonomy_that_pandas_made_floats_of():
    taxonomy = pandas.DataFrame({"child": [1, 2, 10, 11, 100], "parent": [10, 11, 100, 100, None]})
    assert counts(TWO, min_count=2, taxonomy=taxonomy) == [([[100]], 2)]
    assert counts(TWO, min_count=2, taxonomy=taxonomy, contains=[100.0]) == [([[100]], 2)]


@pytest.mark.parametrize(
    ("item", "child", "parent"),
    [
        ("1::double", "1", 9),
        ("1", "1.00", 9),
        ("0.1::float", "0.1::double", 9),
        ("0.5::decimal(3, 3)", "0.5::double", 9),
        ("1e19::double", "10000000000000000000", 9),
        ("1::double", "'1'", "9"),
        ("1::double", "'1.0'", "9"),
        ("'1'", "1.00", "9"),
        ("1.50", "'1.50'", "9"),
        ("'1.5'", "1.50", "9"),
        ("'-0.5'", "-0.5::decimal(3, 3)", "9"),
    ],
)
def test_items_meet_nodes_of_another_type(item, child, parent):
    source, taxonomy = f"select 1 id, 1 as time, {item} item", f"select {child} child, 9.0 parent"
    assert ([[parent]], 1) in counts(typed(source), min_count=1, taxonomy=typed(taxonomy))
    levels = {"taxonomy": typed(taxonomy), "taxonomy_levels": ["child", "parent"]}
    assert ([["9"]], 1) in counts(typed(source), min_count=1, **levels)


@pytest.mark.parametrize("parent", [7.0, 7.5])
def test_a_taxonomy_merges_no_big_integers(parent):
    rows = [(1, 1, BIG), (2, 1, BIG + 1)]
    assert counts(rows, min_count=2, taxonomy=[(BIG, parent)]) == []
    found = counts(rows, min_count=2, taxonomy=[(BIG, parent), (BIG + 1, parent)])
    assert found == [([[7 if parent == 7 else "7.5"]], 2)]


def test_a_taxonomy_merges_no_texts():
    assert counts([(1, 1, "1.1"), (2, 1, "1.10")], min_count=2, taxonomy=[(1.1, 9.0)]) == []


CLOSE_TIMES = {
    "nanoseconds": [pandas.Timestamp(1), pandas.Timestamp(2)],
    "zoned": [pandas.Timestamp(1, tz="Asia/Tokyo"), pandas.Timestamp(2, tz="UTC")],
    "numpy": [numpy.datetime64(1, "ns"), numpy.datetime64(2, "ns")],
    "integers and a float": [BIG, BIG + 1, 0.5],
    "decimals and a float": [Decimal("1.00000000000000000001"), Decimal("1.00000000000000000002"), 0.5],
}


@pytest.mark.parametrize("kind", CLOSE_TIMES)
def test_close_times_stay_apart(kind):
    times = CLOSE_TIMES[kind]
    rows = [(1, time, item) for time, item in zip(times, "abc", strict=False)]
    for source in (rows, frame(pandas.Series(times, dtype=object), "abc"[: len(times)])):
        assert "(a) -> (b)" in labels(mine(source, min_count=1))


@pytest.mark.parametrize(
    ("times", "message"),
    [
        ([datetime(2020, 1, 1), datetime(2020, 1, 1, tzinfo=UTC)], "has none"),
        ([BIG + 1, 1e-30], "38 digits"),
    ],
)
def test_times_that_no_type_holds_are_refused(times, message):
    with pytest.raises(InputError, match=message):
        mine([(1, time, "a") for time in times], min_count=1)


@pytest.mark.parametrize("form", ["pandas", "arrow", "polars", "parquet"])
def test_nanoseconds_with_a_zone(form, tmp_path):
    source = frame(pandas.to_datetime([1, 2, 1003], utc=True).tz_convert("Asia/Tokyo"), "abc")
    if form == "parquet":
        source.to_parquet(tmp_path / "a.parquet")
        source = tmp_path / "a.parquet"
    elif form != "pandas":
        source = pyarrow.table(source) if form == "arrow" else polars.from_pandas(source)
    assert labels(mine(source, min_count=1, min_steps=3)) == ["(a) -> (b) -> (c)"]
    assert labels(mine(source, min_count=1, min_steps=2, max_gap="1us")) == ["(a) -> (b)"]


def test_an_infinite_time_of_nanoseconds_with_a_zone():
    with pytest.raises(InputError, match="must be finite"):
        mine(query="select 1 id, 'infinity'::timestamptz_ns as time, 1 item", min_count=1)


def test_sets_are_baskets():
    baskets = [{"a", "b"}, frozenset("c")]
    for source in (frame([1, 2], baskets), [(1, 1, baskets[0]), (1, 2, baskets[1])]):
        assert events(source) == [(1, 1, "a"), (1, 1, "b"), (1, 2, "c")]
    with pytest.raises(InputError, match="mixes lists or sets"):
        events(frame([1, 2], [{"a"}, "b"]))


def test_bytes_name_an_item():
    rows = [(1, 1, b"a"), (2, 1, b"\xff'\\")]
    for _, _, item in rows:
        assert counts(rows, min_count=1, contains=[item]) == [([[item]], 1)]
    with pytest.raises(InputError, match="of type VARCHAR"):
        mine([(1, 1, "a")], min_count=1, contains=[b"a"])


def test_a_bare_number_in_a_pattern_keeps_its_spelling():
    with opened() as run:
        table = read_patterns(run, {"pattern": ['[[1.50, "a\\"1"], [-2, 1e3, ""]]']}, Options(Opening, {}))
        assert run.value(f"from {table.sql}") == [["1.50", 'a"1'], ["-2", "1e3", ""]]


def test_numpy_values():
    rows = [(numpy.str_("x"), numpy.float32(0.1), numpy.array([1, 2])), ("x", 2.0, [numpy.int64(3)])]
    assert events(rows) == [("x", 0.1, 1), ("x", 0.1, 2), ("x", 2.0, 3)]
    assert counts([(1, 1, numpy.int64(1))], min_count=1) == [([[1]], 1)]
    assert counts(TWO, min_count=1, contains=numpy.array(1)) == [([[1]], 1)]
    assert len(counts(TWO, min_count=1, algorithm="apriori-all", adjacent=numpy.False_)) == 2
    days = frame([datetime(2020, 1, 1) + timedelta(n) for n in (0, 1, 3)], "abc")
    for gap in (numpy.timedelta64(86400 * 10**9, "ns"), numpy.timedelta64(1, "D")):
        assert labels(mine(days, min_count=1, min_steps=2, max_gap=gap)) == ["(a) -> (b)"]


@pytest.mark.parametrize(
    "option",
    [
        {"next_length": 3, "algorithm": "apriori-some"},
        {"on_pass": 3},
        {"adjacent": pandas.NA},
        {"adjacent": numpy.array([True, False])},
        {"keep": pandas.NA},
        {"max_gap": numpy.timedelta64(1, "ns")},
    ],
)
def test_options_of_a_wrong_type_are_named(option):
    with pytest.raises(InputError, match=f"^{next(iter(option))} is"):
        mine(TWO, min_count=1, **option)


def test_an_item_that_is_not_utf8(tmp_path):
    path = saved(tmp_path / "a.csv", "id,time,item\n1,1,a\n")
    done = command("mine", path, "--min-count", 1, "--contains", "\udcff")
    assert (done.returncode, "not UTF-8" in done.stderr) == (2, True)


def test_json_has_no_bare_nan(tmp_path):
    select = "select 'nan'::double a, [['-inf'::float, 0.5]] b, null::double d, "
    select += "{'s': 'NaN \"', 'x': 0.1::double} c"
    with table_of(select) as table:
        table.write(tmp_path / "a.jsonl", "json")
    row = json.loads((tmp_path / "a.jsonl").read_text())
    assert row == {"a": "NaN", "b": [["-Infinity", 0.5]], "c": {"s": 'NaN "', "x": 0.1}, "d": None}


def test_times_of_19_digits_take_a_constraint():
    rows = [(1, 10**19 - 4, "a"), (1, 10**19 - 2, "b"), (1, 10**19 - 1, "c")]
    assert labels(mine(rows, min_count=1, min_steps=2, max_gap=1)) == ["(b) -> (c)"]
    with pytest.raises(InputError, match="over 19 digits"):
        mine([(1, 10**19, "a")], min_count=1, max_gap=1)
