"""What seq_mine reads, and that nothing of the caller's can be mistaken for something of its own."""

import json
import re

import duckdb
import pytest

from seqmine_sql.macros.definitions import definitions
from tests import oracle
from tests.cases import WORKED_EXAMPLES, random_case, rows_of
from tests.ways import store

ROWS = (
    "select * from (values (1, 1, 'a'), (1, 2, 'b'), (2, 1, 'a'), (2, 3, 'b'), (3, 1, 'b')) t(id, time, item)"
)
ANSWER = [("(b)", 3), ("(a)", 2), ("(a) -> (b)", 2)]


@pytest.fixture
def own(con):
    """A transaction, so that each test's tables go with it."""
    con.begin()
    yield con
    con.rollback()


def mined(con, source, arguments="", before=""):
    call = f"seq_mine('{source}', min_count := 2{arguments})"
    return con.execute(f"{before} select label, support_count from {call}").fetchall()


def test_views_ctes_and_odd_names(own):
    own.execute(f'create schema s; create view s."my view" as {ROWS}')
    assert mined(own, 's."my view"') == ANSWER
    assert mined(own, "recent", before=f"with recent as ({ROWS})") == ANSWER


@pytest.mark.parametrize(
    "name", ["source", "events", "items", "large", "links", "found", "kept", "input", "taxonomy"]
)
def test_a_table_may_have_the_name_of_anything_inside(own, name):
    assert mined(own, name, before=f"with {name} as ({ROWS})") == ANSWER


def test_the_callers_tables_do_not_replace_ours(own):
    body = " ".join(macro.body for macro in definitions())
    for name in set(re.findall(r"__seq_\w+", body)):
        own.execute(f"create table {name} as select 1 as decoy")
    own.execute(f"create table orders as {ROWS}")
    assert mined(own, "orders") == ANSWER


def test_columns_may_have_the_names_of_parameters(own):
    own.execute(
        f"""create table clash as select id as min_count, time as "my ""time", item as source,
            0 as id, 0 as time, 0 as item, 0 as keep, 0 as kind, 0 as c, 0 as customer from ({ROWS})"""
    )
    assert (
        mined(own, "clash", ", id_col := 'MIN_COUNT', time_col := 'my \"time', item_col := 'source'")
        == ANSWER
    )


@pytest.mark.parametrize("name", ["rows.parquet", "rows.csv", "rows.csv.gz", "rows.jsonl", "it's.v1.2.csv"])
def test_files_and_globs(con, tmp_path, name):
    path = str(tmp_path / name).replace("'", "''")
    con.execute(f"copy ({ROWS}) to '{path}'")
    assert mined(con, path) == mined(con, f"{tmp_path}/*{name[4:]}") == ANSWER


@pytest.mark.parametrize(
    ("header", "call"),
    [
        ("id,time,item,id", "seq_mine('twice*.csv', min_count := 1)"),
        ("child,parent,x,child", "seq_mine('rows', min_count := 1, taxonomy := 'twice.csv')"),
        ("pattern,x,y,pattern", "seq_profile('rows', 'twice.csv')"),
        ("id,time,value,value", "ts_symbols('twice.csv')"),
    ],
)
def test_every_csv_argument_has_its_header_checked(con, tmp_path, header, call):
    (tmp_path / "twice.csv").write_text(f"{header}\n[[1]],1,1,1\n[[1]],2,2,2\n")
    with pytest.raises(duckdb.Error, match=f"two columns named '{header.split(',')[-1]}'"):
        con.execute(f"with rows as ({ROWS}) from " + call.replace("twice", f"{tmp_path}/twice")).fetchall()


def test_baskets_in_one_cell(own):
    own.execute(
        """create table lists as
        from (values (1, 1, [2, 1]), (2, 1, [1, 2]), (3, 1, []), (4, 1, null)) t(id, time, item)"""
    )
    own.execute("create view texts as select id, time, array_to_string(item, ' ; ') as item from lists")
    for call in ("'lists'", "'texts', item_separator := ';'"):
        found = own.execute(f"select label, support from seq_mine({call}, min_count := 2, keep := 'closed')")
        assert found.fetchall() == [("(1, 2)", 0.5)]


def test_json_is_read_as_text(con, tmp_path):
    lines = [(10**21 + 1, 1, "10:00"), (10**21 + 2, 2, "10:00:00"), (1, 1, "10:00"), ("1", 2, 5), (2, 1, 5)]
    path = tmp_path / "events.jsonl"
    path.write_text(
        "".join(json.dumps({"id": i, "time": t, "item": x, "tags": [1]}) + "\n" for i, t, x in lines)
    )
    assert mined(con, path) == [("(10:00)", 2), ("(5)", 2)]
    assert mined(con, path, ", item_col := 'tags'")[0] == ("(1)", 4)


@pytest.mark.parametrize(
    ("item", "arguments", "message"),
    [
        ("{'a': 1}", "", "must hold items"),
        ("{'item': 1, 'b': 2}", "", "must hold items"),
        ("1.0::double", ", taxonomy := 'edges'", "one type"),
        ("9007199254740993", ", taxonomy := 'floats'", "one type"),
    ],
)
def test_what_would_be_a_guess(con, item, arguments, message):
    tables = f"""with edges as (select '1' as child, 'one' as parent),
        floats as (select 1.5::double as child, 2 as parent),
        rows as (select 1 as id, date '2020-01-01' as time, {item} as item)"""
    with pytest.raises(duckdb.Error, match=f"seqmine: .*{message}"):
        mined(con, "rows", arguments, before=tables)


def test_an_enum_sorts_by_its_text(own):
    own.execute("create table cased (id int, time int, item enum('b', 'a', 'A'))")
    own.execute("insert into cased values (1, 1, 'a'), (1, 1, 'A'), (1, 1, 'b')")
    found = own.execute("select label from seq_mine('cased', min_count := 1, keep := 'closed')")
    assert found.fetchall() == [("(A, a, b)",)]


@pytest.mark.parametrize(
    ("name", "value"),
    [("default_order", "desc"), ("integer_division", "true")],
)
def test_settings_that_change_what_sql_means(con, name, value):
    con.execute(f"set {name} = '{value}'")
    try:
        with pytest.raises(duckdb.Error, match=f"seqmine: .*{name}"):
            mined(con, "rows", before=f"with rows as ({ROWS})")
    finally:
        con.execute(f"reset {name}")


def test_the_phases_of_the_five_customers(con):
    five = WORKED_EXAMPLES["five_customers"]
    store(con, "five", rows_of(five["database"]))
    sequences = con.execute("from seq_sequences('five')").fetchall()
    assert {id_: list(map(list, zip(*rest, strict=True))) for id_, *rest in sequences} == five["database"]
    litemsets = con.execute("select litemset::varchar, items from seq_litemsets('five', min_support := 0.25)")
    assert dict(litemsets.fetchall()) == five["litemset_ids"]
    assert dict(con.execute("from seq_transform('five', min_count := 2)").fetchall()) == five["transformed"]


def test_the_sort_phase_of_a_process_log(con):
    log = WORKED_EXAMPLES["system_calls"]
    store(con, "calls", [(id_, int(time.replace(":", "")), call) for id_, time, call in log["rows"]])
    found = con.execute("select id::varchar, sequence from seq_sequences('calls')")
    assert dict(found.fetchall()) == log["sequences"]


@pytest.mark.parametrize("seed", range(4))
def test_litemsets_and_seq_contains_against_the_oracle(con, seed):
    rows, _ = random_case(seed, constraints=False, taxonomy=False, filters=False)
    expected = oracle.mine(rows, min_count=2, max_steps=1)
    store(con, "events", rows)
    found = con.execute("select items, support_count from seq_litemsets('events', min_count := 2)").fetchall()
    assert sorted(((tuple(items),), count) for items, count in found) == sorted(expected)

    recounted = con.execute(
        """select any_value(support_count), count(*) filter (seq_contains(sequence, pattern))
        from seq_mine('events', top_k := 60), seq_sequences('events') group by pattern"""
    ).fetchall()
    assert len(recounted) > 10
    assert all(mined_count == count for mined_count, count in recounted)
