"""Every algorithm and option on every engine, against the brute force."""

import random
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

import seqmine_sql
from seqmine_sql.errors import InputError
from seqmine_sql.mining import kernels
from tests import oracle
from tests.cases import random_case
from tests.engines.homes import counted
from tests.engines.marks import cases, everywhere, in_warehouses, on

pytestmark = pytest.mark.filterwarnings("ignore::seqmine_sql.errors.SkippedRowsWarning")

# With the other tests here, these few seeds draw every option, both kernels and every type of time.
DENSE = [2, 6, 38, 49, 66]


@cases("seed", duckdb=DENSE, postgres=sorted({*range(12), *DENSE}), spark=DENSE)
def test_gsp(home, seed):
    rows, options = random_case(seed, time_type=None, nulls=seed % 2, filters=0.6, keep=0.6, top_k=0.4)
    assert home.mine(rows, **options) == oracle.mine(rows, **options)


@cases("seed", duckdb=range(3), postgres=range(6), spark=[4, 5, 6])
def test_the_algorithms_of_1995(home, seed):
    rows, options = random_case(seed, constraints=False, taxonomy=False, top_k=False, shape="small")
    own = [
        {"algorithm": "apriori-all"},
        {"algorithm": "apriori-some", "next_length": lambda k, hit: k + 2},
        {"algorithm": "dynamic-some", "stride": 2},
    ][seed % 3]
    options["keep"] = options.get("keep", "all") if seed % 3 == 0 else "maximal"
    assert home.mine(rows, **options, **own) == oracle.mine(rows, **options)


@in_warehouses
def test_small_data_on_the_roads_of_large_data(home, monkeypatch):
    """Batches and merging; on Spark also shards, broadcasts and compiled queries."""
    if home.name == "spark":
        monkeypatch.setattr("seqmine_sql.engines.spark.tuning.FEW_ROWS", 100)
    monkeypatch.setattr(f"seqmine_sql.engines.{home.name}.engine.{home.name.title()}.candidates_at_once", 100)
    monkeypatch.setattr(kernels, "MOST_FORKS", 0)
    rng = random.Random(1)
    rows = [(id_, rng.randrange(4), rng.randrange(5)) for id_ in range(200) for _ in range(8)]
    expected = oracle.mine(rows, min_count=12, max_items=3)
    assert {len(pattern) for pattern, _ in expected if oracle.n_items(pattern) == 3} == {1, 2, 3}
    assert home.mine(rows, min_count=12, max_items=3) == expected


ACROSS_BLOCKS = [
    {"max_gap": 2},
    {"keep": "closed", "top_k": 30},
    {"min_gap": 1},
    {"keep": "maximal", "algorithm": "dynamic-some", "stride": 2, "max_items": 4},
]


@cases("options", duckdb=ACROSS_BLOCKS, postgres=ACROSS_BLOCKS, spark=ACROSS_BLOCKS[:1])
def test_more_sequences_than_the_widest_mask(home, options):
    rng = random.Random(2)
    rows = [
        (id_, rng.randrange(6), rng.randrange(3)) for id_ in range(1100) for _ in range(rng.randint(1, 7))
    ]
    options = {"min_count": 5, "max_items": 3} | options
    meaning = {name: value for name, value in options.items() if name not in ("algorithm", "stride")}
    assert home.mine(rows, **options) == oracle.mine(rows, **meaning)


@cases("n_sequences", duckdb=[1, 2, 6, 7, 8], postgres=[6, 8], spark=[6])
def test_pairs_that_share_a_sum_do_not_spill_into_each_other(home, n_sequences):
    """Every pair is in every sequence, and there are more items than one sum has fields."""
    rows = [(id_, time, item) for id_ in range(n_sequences) for time in (1, 2) for item in range(70)]
    found = home.mine(rows, min_count=1, max_items=2)
    assert len(found) == len(dict(found)) == 70 + 70 * 70 + 70 * 69 // 2
    assert {count for _, count in found} == {n_sequences}


ODD_TEXT = [
    "a",
    "A",
    "é",
    "Z",
    " a",
    "a  b ",
    "it's",
    'say "x"',
    "back\\slash\\",
    "${env:HOME}",
    "%s %",
    "x,\ny",
    "\u2028",
]


@everywhere
def test_text_stays_text_and_sorts_by_its_bytes(home):
    """In names too. Under max_gap, with a dimension table, so that each has to pass through a script."""
    columns = ["Who ${x}", "when%s", "it's `it`"]
    rows = [(who, at, item) for who in ("u", "U") for at, item in enumerate(ODD_TEXT)]
    levels = [(item, "${spark.master}/\\" if at % 2 else "B") for at, item in enumerate(ODD_TEXT)]
    options = {
        **dict(zip(("id_col", "time_col", "item_col"), columns, strict=True)),
        "taxonomy_levels": ["thing", "Kind"],
        "starts_with": [*ODD_TEXT, "B"],
        "adjacent": True,
        "min_count": 2,
        "max_items": 2,
    }
    frame = [dict(zip(columns, row, strict=True)) for row in rows]
    expected = seqmine_sql.mine(frame, taxonomy=levels, **options).to_dicts()
    assert [row["pattern"] for row in expected if row["n_items"] == 1] == [
        [[item]] for item in sorted([*ODD_TEXT, "B"], key=str.encode)
    ]
    home.store("kinds", levels, "thing Kind")
    assert home.call("mine", home.store("events", rows, columns), taxonomy="kinds", **options) == expected


@in_warehouses
def test_times_are_exact_where_the_clocks_change(home):
    """Spark's session is in Berlin, where 02:30 of this day does not exist."""
    start, gap = datetime(2024, 3, 31, 1, 30), timedelta(hours=1)
    rows = [(1, start, "a"), (1, start + gap, "b"), (1, start + 2 * gap + timedelta(microseconds=1), "c")]
    if home.name == "postgres":
        home.sql("set timezone = 'Europe/Berlin'; set datestyle = 'German'")
    for zone in (None, UTC) if home.name == "postgres" else (None,):
        zoned = [(id_, time.replace(tzinfo=zone), item) for id_, time, item in rows]
        found = home.call(
            "profile", home.store("events", zoned), [[["a"], ["b"]], [["b"], ["c"]]], max_gap=gap
        )
        assert [(row["label"], row["median_gaps"]) for row in found] == [
            ("(a) -> (b)", [gap]),
            ("(b) -> (c)", None),
        ]


@in_warehouses
def test_baskets_text_times_and_ids_of_two_columns(home):
    rows = [
        ("x", 1, "2024-01-09", "a| b"),
        ("x", 2, "2024-01-10", "b|a"),
        ("y", 1, "2024-01-10", ""),
        (None, 1, "", "a"),
    ]
    home.store("baskets", rows, "shop n time item")
    options = {"id_col": ["shop", "n"], "item_separator": "|", "min_count": 1, "max_items": 1}
    found = home.call("mine", "baskets", **options)
    assert [(row["label"], row["support"]) for row in found] == [("(a)", 2 / 3), ("(b)", 2 / 3)]


@in_warehouses
def test_lists_of_long_decimals_at_times_with_a_zone(home):
    a, b = Decimal("12345678901234567890.123456"), Decimal("12345678901234567890.123457")
    now = datetime(2024, 10, 27, 0, 30, tzinfo=UTC)  # 02:30 in Berlin, as is the hour after
    rows = [(1, now, [a]), (1, now + timedelta(hours=1), [b]), (2, now, []), (3, now, None), (4, now, [b])]
    found = home.call("mine", home.store("baskets", rows), min_count=1, min_gap="59m", max_items=2)
    assert [(row["pattern"], row["support"]) for row in found] == [
        ([[b]], 0.5),
        ([[a]], 0.25),
        ([[a], [b]], 0.25),
    ]


@in_warehouses
@pytest.mark.parametrize(
    ("time", "message"), [("01/02/2024", "Convert the column in a query"), (float("inf"), "must be finite")]
)
def test_a_time_that_cannot_be_ordered_is_refused(home, time, message):
    with pytest.raises(InputError, match=message):
        home.mine([(1, time, "a")], min_count=1)


def supports(home, source, **options):
    return {row["label"]: row["support"] for row in home.call("mine", source, min_count=1, **options)}


@in_warehouses
def test_blank_text_and_null_values_are_missing(home):
    rows = [("u", "1", "a"), ("u", "2", ""), ("u", "3", "\u00a0\t"), ("u", "?", "b"), ("v", "1", "?")]
    rows += [(id_, "1", "c") for id_ in ("", " ", "NA")] + [("NULL", "1", "a"), ("w", " ", "d")]
    found = supports(home, home.store("events", rows), null_value=["NA", "?"], max_items=1)
    assert found == {"(a)": 2 / 4}


@in_warehouses
def test_later_time_columns_break_ties_and_take_no_time(home):
    rows = [(1, -1, 10, "milk"), (1, -1, 9, "tea"), (1, 2, 1, "cake")]
    home.store("events", rows, "id day position item")
    found = supports(home, "events", time_col=["day", "position"], max_gap=0, keep="maximal")
    assert found == {"(tea) -> (milk)": 1, "(cake)": 1}


@in_warehouses
def test_numbers_that_may_be_dates_are_not_measured_unasked(home):
    home.store("events", [(1, 20240131, "a"), (1, 20240201, "b")])
    with pytest.raises(InputError, match="dates or plain numbers"):
        supports(home, "events", max_gap=7)
    with pytest.raises(InputError, match="Convert the column in a query"):
        supports(home, "events", max_gap="7d", time_format="%Y%m%d")
    assert supports(home, "events", max_gap=69, time_format="number") == {"(a)": 1, "(b)": 1}


@on("postgres")
@pytest.mark.parametrize("kind", ["json", "jsonb"])
def test_json_arrays_are_baskets(home, kind):
    cells = [(1, 1, '["tea", "milk, 2%"]'), (1, 2, '["cake", " ", null]'), (2, 1, "[]"), (2, 2, "null")]
    query = f"select id, time, item::{kind} from {home.store('events', cells)}"
    assert supports(home, None, query=query, keep="maximal") == {'("milk, 2%", tea) -> (cake)': 0.5}


@on("postgres")
def test_null_and_blank_in_json_are_missing(home):
    home.store(
        "events", [("7", 1, "5"), ("7", 2, "null"), ("7", 3, '""'), ("null", 1, "6"), ('"\\t"', 1, "6")]
    )
    assert supports(home, None, query="select id::jsonb, time, item::jsonb from events") == {"(5)": 1}


@on("postgres")
def test_local_files_are_brought_to_the_engine(home, tmp_path):
    (tmp_path / "orders.csv").write_text("id,time,item\n1,13/01/2024,007\n1,14/01/2024,7\n2,13/01/2024,7\n")
    found = home.call("mine", tmp_path / "orders.csv", min_count=1, max_items=1)
    assert counted(found) == [((("7",),), 2), ((("007",),), 1)]
