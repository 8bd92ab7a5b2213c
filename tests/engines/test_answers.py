"""An answer's ways out of Postgres and Spark: fetched, written, or saved where it is."""

import re

import pytest

import seqmine_sql
from seqmine_sql.engines.replay import afresh
from seqmine_sql.errors import InputError
from tests.engines.marks import in_warehouses

ROWS = [(1, 1, "=tea"), (1, 2, 'ca"ke,\n'), (2, 1, "=tea"), (2, 1, ""), (2, 5, 'ca"ke,\n'), (3, 1, "\\N")]


@in_warehouses
def test_every_way_out_gives_what_duckdb_gives(home, tmp_path):
    local = seqmine_sql.mine(ROWS, min_count=1, max_items=2)
    home.sql("drop table if exists saved")
    with seqmine_sql.mine(home.store("events", ROWS), con=home.con, min_count=1, max_items=2) as result:
        assert repr(result) == repr(local)
        assert result.to_pandas().equals(local.to_pandas())
        assert result.to_arrow().equals(local.to_arrow())
        for name in ("a.csv", "a.json", "a.spmf"):
            result.write(tmp_path / name)
            local.write(tmp_path / f"local_{name}")
            assert (tmp_path / name).read_bytes() == (tmp_path / f"local_{name}").read_bytes()

        expected = [tuple(row.values()) for row in local]
        assert home.sql(result.sql()) == expected
        result.save("Saved")
        with pytest.raises(InputError, match=r"exists. Pass --replace"):
            result.save("saved")
        result.save("saved", replace=True)
        with pytest.raises(InputError, match="no schema"):
            result.save("nowhere.saved")
    assert sorted(home.sql("select * from saved")) == sorted(expected)


@in_warehouses
def test_an_input_is_never_replaced(home):
    home.sql("drop view if exists recent")
    home.sql("drop table if exists history")
    home.sql("create table history as select 1 as id, 1 as time, 7 as item")
    home.sql("create view recent as select * from history")
    with seqmine_sql.mine(query="select * from recent; -- all", con=home.con, min_count=2) as result:
        assert result.to_dicts() == []
        with pytest.raises(InputError, match="is an input of this run"):
            result.save("HISTORY", replace=True)
        with pytest.raises(InputError, match="is a view"):
            result.save("recent", replace=True)
    assert home.sql("select * from recent") == [(1, 1, 7)]


@in_warehouses
def test_a_script_gives_no_answer_for_changed_data(home):
    def replay():
        errors, rows = [], None
        for statement in script:
            try:
                rows = home.sql(statement)
            except Exception as error:
                errors.append(str(error))
                rows = None
        return errors, rows

    script, rows = [], [(1, 1, "a"), (1, 2, "b"), (2, 1, "a"), (2, 2, "a")]
    options = {"con": home.con, "min_count": 2, "max_items": 1, "on_sql": script.append}
    with seqmine_sql.mine(home.store("events", rows), **options) as result:
        made = [*(part for statement in script for part in afresh(statement)), result._replay_sql()]
    script = made
    settings = dict(home.con.conf.getAll) if home.name == "spark" else {}
    try:
        assert replay() == ([], [("(a)", 2, 1.0, 1, 1, [["a"]])])
        home.store("events", [(1, 1, "a"), (1, 2, "a"), (2, 1, "a"), (2, 2, "b")])
        errors, answer = replay()
        assert answer is None and any("The data has changed" in error for error in errors)
    finally:
        for kind, name in re.findall(r"(?m)^create (?:temp )?(table|view) (\S+)", "\n".join(script)):
            home.sql(f"drop {kind} if exists {name}")
        for name in re.findall(r"(?m)^set (spark\S+)", "\n".join(script)):
            home.sql(f"set {name} = {settings[name]}" if name in settings else f"reset {name}")


@in_warehouses
def test_a_query_only_reads(home):
    home.sql("drop table if exists precious")
    home.sql("create table precious as select 1 as id, 1 as time, 7 as item")
    for query in ("drop table precious", "select 1; drop table precious", "select 'open"):
        with pytest.raises(InputError, match="query"):
            home.call("mine", query=query, min_count=1)
    assert home.sql("select * from precious") == [(1, 1, 7)]


@in_warehouses
def test_what_is_missing_is_named(home):
    home.store("events", ROWS)
    with pytest.raises(InputError, match=r"no file, table or view 'event'.*events"):
        home.mine("event", min_count=1)
    with pytest.raises(InputError, match=r"no column 'user'.*id, time, item"):
        home.mine("events", id_col="user", min_count=1)
    with pytest.raises(InputError, match=r"no schema .?nowhere.? for work_schema"):
        home.mine("events", work_schema="nowhere", min_count=1)


@in_warehouses
def test_a_gap_past_63_bits(home):
    home.store("events", [(1, -(2**63), "a"), (1, 2**63 - 1, "b")])
    assert home.call("profile", "events", [[["a"], ["b"]]])[0]["median_gaps"] == [2**64 - 1]
