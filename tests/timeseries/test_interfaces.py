"""The macro, the function and the command give one answer, and refuse the same calls."""

import json

import duckdb
import numpy as np
import pandas as pd
import pytest

import seqmine_sql
from seqmine_sql import InputError, cli
from seqmine_sql import timeseries as ts
from tests.timeseries.support import column, frame, rows, simulate

SHAPE = [9 + step % 5 for step in range(60)]
LOOSE = {"reference": "other.csv", "window_size": 3, "epsilon": 0.5, "scale_tolerance": 0.5}
# A method, arguments that it needs, and each further one with a value that changes the answer.
CALLS = [
    ("decompose", {"period": 4}, {"period": 5, "model": "multiplicative", "cycle": True}),
    ("arma", {}, {"ar": 5, "ma": 1, "max_ar": 1}),
    ("forecast", {"horizon": 2}, {"horizon": 3, "ar": 5, "ma": 1, "max_ar": 1, "alpha": 0.5, "period": 4}),
    ("forecast", {"horizon": 2, "period": 4}, {"model": "multiplicative"}),
    ("ar_distance", {"ar": 1}, {"ar": 2, "reference": "other.csv"}),
    ("nearest", {"shape": SHAPE, "top_k": 2}, {"top_k": 1, "epsilon": 1, "normalize": True}),
    ("search", {"shape": [9, 11], "top_k": 2}, {"shape": [-1, 2], "epsilon": 0.01, "normalize": True}),
    (
        "similarity",
        LOOSE,
        {"window_size": 4, "epsilon": 0.2, "max_gap": 0, "min_length": 3, "scale_tolerance": 0.1},
    ),
    ("similarity", LOOSE, {"relative_to": "shorter"}),
    ("symbols", {}, {"segment_size": 3, "alphabet_size": 7}),
]
METHODS = {method: needed for method, needed, _ in CALLS}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    series = {name: 10 + simulate([0.5, -0.5], [], 60, seed) for seed, name in enumerate(["007", "7"])}
    frame(series).to_csv("series.csv", index=False)
    frame(z=10 + simulate([0.3], [], 50, seed=5)).to_csv("other.csv", index=False)


def macro(con, method, source, **arguments):
    named = "".join(f", {name} := ?" for name in arguments)
    found = con.execute(f"from ts_{method}(?{named})", [source, *arguments.values()])
    return [dict(zip([name for name, *_ in found.description], row, strict=True)) for row in found.fetchall()]


def command(capsys, method, source, **arguments):
    line = ["ts", method.replace("_", "-"), source, "--format", "json"]
    for name, value in arguments.items():
        text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
        line += ["--" + name.replace("_", "-"), *([] if value is True else [text])]
    code, printed = cli.run(line), capsys.readouterr()
    return [json.loads(row) for row in printed.out.splitlines()] if code == 0 else (code, printed.err)


def comparable(value):
    """Times from a CSV file are text in a macro, and sums may differ in their last digits."""
    if isinstance(value, dict):
        return {key: comparable(each) for key, each in value.items()}
    if isinstance(value, list):
        return [comparable(each) for each in value]
    return round(value, 8) if isinstance(value, float) else str(value)


@pytest.mark.parametrize(("method", "needed", "changes"), CALLS)
def test_each_option_changes_the_answer_alike_in_all_three(con, capsys, method, needed, changes):
    answers = []
    for arguments in [needed, *({**needed, name: value} for name, value in changes.items())]:
        answer = comparable(macro(con, method, "series.csv", **arguments))
        assert comparable(command(capsys, method, "series.csv", **arguments)) == answer
        assert answer not in answers, arguments
        answers.append(answer)
    # The command has passed every option to the function already.
    assert comparable(rows(getattr(ts, method)("series.csv", **needed))) == answers[0]


@pytest.mark.parametrize("method", METHODS)
def test_every_method_checks_every_series(con, method):
    frame(a=SHAPE, b=SHAPE).query("id == 'a' or time != 30").to_csv("holed.csv", index=False)
    with pytest.raises(duckdb.Error, match="series b is not evenly spaced: its longest step ends at 31"):
        macro(con, method, "holed.csv", **METHODS[method])
    frame(a=SHAPE, b=[*SHAPE[1:], None]).to_csv("blank.csv", index=False)
    with pytest.raises(duckdb.Error, match="series b has no value at 59"):
        macro(con, method, "blank.csv", **METHODS[method])


@pytest.mark.parametrize(("method", "needed", "changes"), CALLS)
def test_text_in_place_of_any_setting_is_refused_by_name(con, method, needed, changes):
    for name in {*needed, *changes} - {"reference"}:
        with pytest.raises(duckdb.Error, match=f"seqmine: {name} is many, but must"):
            macro(con, method, "series.csv", **{**needed, name: "many"})


@pytest.mark.parametrize("method", METHODS)
def test_no_rows_give_no_rows(con, method):
    con.execute("create temp table nothing (id int, time date, value double)")
    assert macro(con, method, "nothing", **METHODS[method]) == []


@pytest.mark.parametrize(
    ("method", "arguments", "message"),
    [
        ("decompose", {}, "Give period"),
        ("decompose", {"period": 2.5}, "period is 2.5, but must be a whole number"),
        ("decompose", {"period": 4, "model": "log"}, "model is log, but must be one of additive"),
        ("decompose", {"period": 4, "cycle": 3}, "cycle is 3, but must be true or false"),
        ("arma", {"ar": -1}, "ar is -1, but must be a whole number"),
        ("arma", {"ma": "two"}, "ma is two, but must be a whole number"),
        ("arma", {"max_ar": True}, "max_ar is true, but must be a whole number"),
        ("arma", {"ar": 1, "max_ar": 3}, "not both"),
        ("forecast", {"horizon": 0}, "horizon is 0"),
        ("forecast", {"horizon": 1, "alpha": 0}, "alpha is 0, but must be a number above 0"),
        ("forecast", {"horizon": 1, "ma": 1, "period": 4}, "Choose one method"),
        ("forecast", {"horizon": 1, "model": "additive"}, "model goes with period"),
        ("ar_distance", {"ar": 0}, "ar is 0"),
        ("nearest", {"shape": [1, 2]}, "Give epsilon or top_k"),
        ("nearest", {"shape": [], "top_k": 1}, "shape is .* must be a list"),
        ("search", {"shape": [1, 1e200], "top_k": 1}, "shape is .* must be a list"),
        ("search", {"shape": [1, 2], "epsilon": -1}, "epsilon is -1"),
        ("search", {"shape": [1, 2], "top_k": 0}, "top_k is 0"),
        ("search", {"shape": [2, 2], "top_k": 1, "normalize": True}, "shape is constant"),
        ("similarity", {"window_size": 1}, "window_size is 1"),
        ("similarity", {"max_gap": -1}, "max_gap is -1"),
        ("similarity", {"relative_to": "longer"}, "relative_to is longer"),
        ("symbols", {"alphabet_size": 27}, "alphabet_size is 27"),
        ("symbols", {"segment_size": 0}, "segment_size is 0"),
    ],
)
def test_a_bad_argument_is_refused_even_with_no_rows(con, method, arguments, message):
    con.execute("create temp table nothing (id int, time date, value double)")
    with pytest.raises(duckdb.Error, match=f"seqmine: .*{message}"):
        macro(con, method, "nothing", **arguments)
    with pytest.raises(InputError, match=message):
        getattr(ts, method)("nothing", con=con, **arguments)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("", "has no value at 2"),
        ("n/a", 'has the value "n/a" at 2'),
        ("nan", 'has the value "nan" at 2'),
        ("-inf", 'has the value "-inf" at 2'),
        ("1e101", "is on a scale outside"),
    ],
)
def test_a_bad_value_names_its_series(con, capsys, tmp_path, value, message):
    (tmp_path / "bad.csv").write_text(f"id,time,value\na,1,1\na,2,2\nit's,1,1\nit's,2,{value}\n")
    with pytest.raises(duckdb.Error, match=f"series it's {message}"):
        macro(con, "symbols", "bad.csv")
    code, error = command(capsys, "symbols", "bad.csv")
    assert code == 2 and f"it's {message}" in error


def test_a_scale_too_small_to_square_is_refused():
    with pytest.raises(InputError, match="series x is on a scale outside"):
        ts.search(frame(x=[1e-200, 3e-200]), [0, 0], epsilon=0)


def test_a_row_without_an_id_is_refused():
    with pytest.raises(InputError, match="the id is missing in 1 of the rows"):
        ts.symbols(pd.DataFrame({"id": ["a", "a", None], "time": [1, 2, 3], "value": [1, 2, 3]}))


@pytest.mark.parametrize(
    ("values", "options", "expected"),
    [
        (["1,5", "1.234", "-2.000,25"], {}, [1.5, 1234, -2000.25]),
        (["1.5", "1,234", "-2,000.25"], {}, [1.5, 1234, -2000.25]),
        (["987", "1.234"], {"decimal_mark": "comma"}, [987, 1234]),
        (["987", "1.234"], {"decimal_mark": "point"}, [987, 1.234]),
        (["987", "1.234"], {}, "could have a decimal mark or a thousands mark"),
        (["1.5", "2,5"], {}, "'2,5'.* is not written with a decimal point"),
        (["1.5", "1,2,3"], {}, 'has the value "1,2,3"'),
        (["1,5", "1.2.3"], {}, 'has the value "1.2.3"'),
    ],
)
def test_the_values_of_a_spreadsheet_settle_their_marks(capsys, tmp_path, values, options, expected):
    (tmp_path / "sheet.csv").write_text("time;value\n" + "".join(f"{i};{v}\n" for i, v in enumerate(values)))
    if isinstance(expected, str):
        with pytest.raises(InputError, match=expected):
            ts.decompose("sheet.csv", 1, **options)
    else:
        assert (
            list(column(command(capsys, "decompose", "sheet.csv", period=1, **options), "value")) == expected
        )


@pytest.mark.parametrize(
    ("id_col", "ids"),
    [
        ("Shop", ["a", "b"]),
        (["shop"], ["a", "b"]),
        (["shop", 'the "till"'], [{"shop": shop, 'the "till"': 7} for shop in "ab"]),
        ([], [1]),
        (None, [1]),
    ],
)
def test_columns_are_named_and_one_series_needs_no_id(con, id_col, ids):
    con.execute("""create temp table t as select if(i < 10, 'a', 'b') as shop, 7 as "the ""till\"\"",
        i as "Day No", i * i % 7 as "it's", 0 as ar, 0 as value from range(20) r(i)""")
    names = {"time_col": "day no", "value_col": "it's", **({} if id_col is None else {"id_col": id_col})}
    found = rows(ts.arma("t", 1, con=con, **names))
    assert [row["id"] for row in found] == ids
    assert macro(con, "arma", "t", ar=1, **names) == found


def test_a_missing_column_is_an_error_that_lists_the_columns():
    with pytest.raises(InputError, match=r"'shop'.*id, time, value"):
        ts.arma("series.csv", id_col="shop")


def test_the_command_takes_column_names_a_zone_and_a_limit(capsys, tmp_path):
    days = ["2024-03-09T00:00:00-05:00", "2024-03-10T00:00:00-05:00", "2024-03-11T00:00:00-04:00"]
    (tmp_path / "days.csv").write_text("shop,day,sold\n" + "".join(f"a,{day},4\n" for day in days))
    names = {"id_col": "shop", "time_col": "day", "value_col": "sold", "horizon": 1, "alpha": 1}
    [found] = command(capsys, "forecast", "days.csv", time_zone="America/New_York", **names)
    assert pd.Timestamp(found["time"]) == pd.Timestamp("2024-03-12T00:00:00-04:00")
    assert command(capsys, "forecast", "days.csv", time_zone="UTC", **names)[0] == 2
    code, error = command(capsys, "forecast", "days.csv", time_zone="Mars/Olympus", **names)
    assert code == 2 and "Unknown TimeZone 'Mars/Olympus'" in error
    assert "matching windows" in command(capsys, "similarity", "series.csv", max_matches=1)[1]
    assert "such as 1,3,2.5" in command(capsys, "search", "series.csv", shape="1;2", top_k=1)[1]


def test_numpy_arguments_are_numbers():
    found = ts.search("series.csv", np.array([9, 11]), top_k=np.int64(2), epsilon=np.float32(9))
    assert len(found) == 2


def test_a_callers_connection_is_left_as_found():
    with duckdb.connect() as con:
        con.execute("create macro ts_arma(x) as table select x as mine")
        con.execute("create table t as from 'series.csv'")
        objects = """select function_name from duckdb_functions() where not internal
            union all select table_name from duckdb_tables()
            union all select view_name from duckdb_views() where not internal"""
        before = con.execute(objects).fetchall()
        assert len(rows(ts.arma("t", 1, con=con))) > 0
        with pytest.raises(InputError):
            ts.arma("t", 40, con=con)
        assert con.execute(objects).fetchall() == before
        assert con.execute("from ts_arma(3)").fetchall() == [(3,)]


def test_a_database_file_a_query_and_a_saved_answer():
    with duckdb.connect("shop.duckdb") as con:
        con.execute("create table t as from read_csv('series.csv', types := {'id': 'varchar'})")
    query = ["--query", "from t where id = '007'", "--reference", "t"]
    assert cli.run(["ts", "ar-distance", "--ar", "1", "--db", "shop.duckdb", "--into", "far", *query]) == 0
    with duckdb.connect("shop.duckdb") as con:
        saved = con.execute("select id, reference_id, euclidean > 0 from far").fetchall()
    assert saved == [("007", "007", False), ("007", "7", True)]


def test_a_macro_reads_the_callers_ctes(con):
    found = con.execute("""with points as (select i as time, i % 3 as value from range(9) r(i))
        select time from ts_search('points', [1, 2], epsilon := 0)""")
    assert found.fetchall() == [(1,), (4,), (7,)]


def test_symbols_feed_the_miner():
    with ts.symbols(frame(a=[0, 5, 10], b=[100, 200, 300], c=[3, 2, 1]), alphabet_size=3) as events:
        patterns = rows(seqmine_sql.mine(events, min_count=2, min_steps=3))
    assert [(row["label"], row["support_count"]) for row in patterns] == [("(a) -> (b) -> (c)", 2)]
