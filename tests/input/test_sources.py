"""Every kind of source gives the same events, and is only read."""

import gzip
import json
from datetime import date

import duckdb
import pandas
import polars
import pyarrow
import pyarrow.parquet
import pytest

from seqmine_sql import InputError, mine
from seqmine_sql.errors import SkippedRowsWarning
from tests.io_support import events, labels, saved, table_of

ROWS = [(1, 1, "b"), (1, 2, "a"), (2, 1, "B")]
COLUMNS = dict(zip(["id", "time", "item"], map(list, zip(*ROWS, strict=True)), strict=True))
DICTS = [dict(zip(COLUMNS, row, strict=True)) for row in ROWS]
SELECT = "select * from (values (1, 1, 'b'), (1, 2, 'a'), (2, 1, 'B')) as rows(id, time, item)"

OBJECTS = {
    "tuples": lambda: ROWS,
    "dicts": lambda: DICTS,
    "columns": lambda: COLUMNS,
    "pandas": lambda: pandas.DataFrame(COLUMNS),
    "pandas index": lambda: pandas.DataFrame(COLUMNS).set_index("id"),
    "pandas categories": lambda: pandas.DataFrame(COLUMNS).astype({"item": "category", "time": "str"}),
    "polars": lambda: polars.DataFrame(COLUMNS),
    "polars lazy": lambda: polars.LazyFrame(COLUMNS).cast({"item": polars.Categorical}),
    "arrow": lambda: pyarrow.table(COLUMNS),
    "arrow reader": lambda: pyarrow.table(COLUMNS).to_reader(),
    "relation": lambda: duckdb.connect().sql(SELECT),
    "our table": lambda: table_of(SELECT),
}


@pytest.fixture
def con():
    with duckdb.connect() as connection:
        yield connection


@pytest.mark.parametrize("kind", OBJECTS)
def test_python_objects(kind, con):
    assert events(OBJECTS[kind]()) == ROWS
    assert events(OBJECTS[kind](), con=con) == ROWS
    assert con.execute("show all tables").fetchall() == []


@pytest.mark.parametrize("late", ["007", 7.25])
def test_a_late_object_of_another_type_stays_apart(late):
    items = pandas.Series([7] * 2501 + [late] + [7] * 2500, dtype=object)
    frame = pandas.DataFrame({"id": 1, "time": 1, "item": items})
    assert {item for _, _, item in events(frame)} == {"7", str(late)}
    assert frame["item"][0] == 7


def test_objects_of_the_same_connection(con):
    assert events(con.sql(SELECT), con=con) == ROWS
    assert events(table_of(SELECT, con=con), con=con) == ROWS


def test_parquet_and_json(tmp_path):
    pyarrow.parquet.write_table(pyarrow.table(COLUMNS), tmp_path / "a.parquet")
    lines = "".join(json.dumps(row) + "\n" for row in DICTS)
    for path in (
        tmp_path / "a.parquet",
        saved(tmp_path / "a.parquet.gz", gzip.compress((tmp_path / "a.parquet").read_bytes())),
        saved(tmp_path / "a.jsonl", "\ufeff" + lines),
        saved(tmp_path / "a.ndjson.gz", gzip.compress(lines.encode())),
        saved(tmp_path / "a.json", json.dumps(DICTS, indent=1)),
    ):
        assert events(path) == ROWS


def test_parquet_files_of_a_glob_keep_their_values(tmp_path):
    for name, time in (("a", 1), ("b", 1.5)):
        pyarrow.parquet.write_table(
            pyarrow.table({"id": [1], "time": [time], "item": [name]}), tmp_path / name
        )
    assert events(f"{tmp_path}/*", input_format="parquet") == [(1, 1, "a"), (1, 1.5, "b")]


@pytest.mark.parametrize(
    ("written", "items"),
    [
        ("0.30000000000000004", [0.30000000000000004]),
        ("[1, 2.50]", [1.0, 2.5]),
        ("[1, 2]", [1, 2]),
        ('["a", 1.0]', ["1", "a"]),
        ("[1.00000000000000000001, 2]", ["1.00000000000000000001", "2"]),
    ],
)
def test_json_numbers_keep_their_type_unless_it_would_round_them(tmp_path, written, items):
    path = saved(tmp_path / "a.jsonl", f'{{"id": "x", "time": 0.5, "item": {written}}}')
    assert repr(events(path)) == repr([("x", 0.5, item) for item in items])


@pytest.mark.parametrize(
    ("lists", "input_format", "rows"),
    [
        ([[1, [3, 2]], [(4,)]], None, [(1, 1, 1), (1, 2, 2), (1, 2, 3), (2, 1, 4)]),
        ([[5, 6, 7]], "sequences", [(1, 1, 5), (1, 2, 6), (1, 3, 7)]),
        ([(5, {6})], "sequences", [(1, 1, 5), (1, 2, 6)]),
        ([[5, 6, 7]], "rows", [(5, 6, 7)]),
    ],
)
def test_a_list_of_lists_holds_sequences(lists, input_format, rows):
    assert events(lists, input_format=input_format) == rows


def test_an_empty_sequence_counts_and_a_taxonomy_stays_rows():
    levels = {"taxonomy": [["a", "letter", "sign"]], "taxonomy_levels": ["item", "kind", "class"]}
    with pytest.warns(SkippedRowsWarning):
        result = mine([["a"], []], min_count=1, **levels)
    assert (result.n_sequences, sorted(labels(result))) == (2, ["(a)", "(sign)", "(sign/letter)"])


def test_json_text_and_long_numbers_are_not_guessed_at(tmp_path):
    rows = [
        {"id": 10**23, "time": "01-02-2024", "item": 7},
        {"id": 10**23 + 1, "time": "01-03-2024", "item": "007"},
    ]
    path = saved(tmp_path / "a.jsonl", "\n".join(map(json.dumps, rows)))
    with pytest.raises(InputError, match="day first or month first"):
        events(path)
    assert events(path, time_format="%m-%d-%Y") == [
        (str(10**23), date(2024, 1, 2), "7"),
        (str(10**23 + 1), date(2024, 1, 3), "007"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", '{"id": 1}\n{"id": \n', "Cannot read .*a.jsonl"),
        ("a.jsonl", b'{"id": "\xe9"}\n', "not UTF-8"),
        ("a.parquet", "id,time,item\n1,2,3\n", "Cannot read .*a.parquet"),
    ],
)
def test_a_broken_file_is_bad_input(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        events(saved(tmp_path / name, content))


@pytest.mark.parametrize(
    ("created", "named"),
    [
        ("orders", "ORDERS"),
        ("sales.orders", "sales.orders"),
        ("sales.orders", "shop.sales.orders"),
        ('"select"', "select"),
        ('"a.b"', "a.b"),
        ('sales."a.b"', 'sales."a.b"'),
        ("sales.csv", "sales.csv"),
        ('"x""; drop table y; --{{ z }}"', 'x"; drop table y; --{{ z }}'),
    ],
)
def test_table_names(tmp_path, created, named):
    path = tmp_path / "shop.duckdb"
    with duckdb.connect(path) as con:
        con.execute(f"create schema sales; create table {created} as {SELECT}")
    before = path.read_bytes()
    assert events(named, db=path) == ROWS
    with duckdb.connect(path, read_only=True) as con:
        assert events(named, con=con) == ROWS
    assert path.read_bytes() == before


def test_column_names_and_items_stay_text():
    names = ['a"; --', "{{ 1 }} 's %s", "Select"]
    rows = dict(zip(names, [[1, 1], ["1", "2.5"], ["'); --", "{% x %}"]], strict=True))
    with mine(rows, id_col=names[:1] * 2, time_col=names[1], item_col="select", min_count=1) as result:
        assert result.to_dicts()[-1]["pattern"] == [["'); --"], ["{% x %}"]]


@pytest.mark.parametrize("as_view", [False, True])
def test_a_query_or_view_is_evaluated_once(con, as_view):
    select = "select 1 as id, nextval('calls') as time, 'a' as item, error('unused') as other"
    con.execute(f"create sequence calls; create view v as {select}")
    mine(**({"source": "v"} if as_view else {"query": f"{select}; -- é;"}), con=con, min_count=1).close()
    assert con.execute("select nextval('calls')").fetchall() == [(2,)]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ({"query": "delete from orders returning *"}, "single SELECT"),
        ({"query": "from orders) as a; drop table orders; select * from (from orders"}, "single SELECT"),
        ({"query": "selec 1"}, "not valid"),
        ({"query": "select nothing from orders"}, "nothing"),
        ({"source": "orders", "query": "from orders"}, "not both"),
        ({}, "Give either"),
        ({"source": "order"}, "no file, table or view 'order'. The tables are: orders"),
        ({"source": "orders.csv"}, "no file orders.csv"),
        ({"source": "orders", "item_col": "sku"}, "no column 'sku' .*id, time, item"),
        ({"source": "orders", "item_col": "id", "item_separator": ","}, "splits text"),
        ({"source": [[1, 2, 3], [1, 3, 4]]}, 'input_format="rows" or input_format="sequences"'),
        ({"source": [[[[1]]]]}, "basket within a basket"),
        ({"source": ["ab"], "input_format": "sequences"}, "Sequence 1 is 'ab'"),
        ({"source": [(1, 2)]}, "tuples of"),
        ({"source": [(1, 1, 7), (1, 2, "007")]}, "mixes"),
        ({"source": pandas.DataFrame({"Item": [1, 2, 3], **COLUMNS})}, "Item, item have one name"),
        ({"source": 5}, "not a source"),
    ],
)
def test_a_wrong_call_names_the_cause(con, call, cause):
    con.execute(f"create table orders as {SELECT}")
    with pytest.raises(InputError, match=cause):
        events(con=con, **call)
    assert events("orders", con=con) == ROWS


@pytest.mark.parametrize("kind", ["varchar collate nocase", "enum('b', 'a', 'B')", "varchar"])
@pytest.mark.parametrize("item", ["item", "[item]"])
def test_text_compares_by_its_bytes(con, kind, item):
    con.execute(f"set default_collation = 'nocase'; create table orders (id {kind}, time int, item {kind})")
    con.execute("insert into orders values ('b', 1, 'b'), ('b', 1, 'a'), ('b', 1, 'B'), ('B', 1, 'a')")
    result = mine(query=f"select id, time, {item} as item from orders", con=con, min_count=1, keep="closed")
    assert labels(result) == ["(a)", "(B, a, b)"]


def test_a_composite_id_is_null_if_any_part_is():
    rows = {"shop": [1, 1, None], "Card": ["a", "b", "a"], "time": [1, 1, 1], "item": [5, 5, 5]}
    with pytest.warns(SkippedRowsWarning, match="1 row has no id"):
        ids = [id for id, _, _ in events(rows, id_col=["shop", "card"])]
    assert ids == [{"shop": 1, "Card": "a"}, {"shop": 1, "Card": "b"}, None]


@pytest.mark.parametrize(
    ("baskets", "separator"), [([["a", "b"], [], None], None), (["a, b,", " ", None], ",")]
)
def test_an_empty_basket_still_counts_as_a_sequence(baskets, separator):
    rows = [(id, 1, basket) for id, basket in enumerate(baskets)]
    with pytest.warns(SkippedRowsWarning, match="2 rows have no item"):
        result = mine(rows, item_separator=separator, min_count=1)
    assert (result.n_sequences, labels(result)) == (3, ["(a)", "(b)", "(a, b)"])
