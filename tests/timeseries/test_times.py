"""What counts as a series, and which times come next."""

import duckdb
import pytest

from seqmine_sql.macros.definitions import definitions

NEW_YORK = "America/New_York"


def next_times(con, kind, times, arguments=""):
    con.execute(
        f"create or replace temp table t as select 'x' as id, unnest(?)::{kind} as time, 1 as value", [times]
    )
    found = con.execute(f"select time::varchar, typeof(time) from ts_forecast('t', 2, alpha := 1{arguments})")
    found = found.fetchall()
    assert {row[1] for row in found} == set(con.execute("select typeof(time) from t").fetchone())
    return [row[0] for row in found]


@pytest.mark.parametrize(
    ("kind", "times", "expected"),
    [
        ("tinyint", "-120, -60, 0", "60, 120"),
        ("bigint", "9007199254740993, 9007199254740994", "9007199254740995, 9007199254740996"),
        (
            "ubigint",
            "18446744073709551611, 18446744073709551612",
            "18446744073709551613, 18446744073709551614",
        ),
        ("decimal(6, 2)", "-0.5, -0.25", "0.00, 0.25"),
        ("double", "0.1, 0.2, 0.3, 0.4, 0.5", "0.6, 0.7"),
        ("double", "1e-9, 2e-9", "3e-09, 4e-09"),
        ("float", "0.1, 0.2, 0.3", "0.4, 0.5"),
        ("date", "2024-02-14, 2024-02-21, 2024-02-28", "2024-03-06, 2024-03-13"),
        ("date", "2023-07-01, 2023-08-01, 2023-09-01", "2023-10-01, 2023-11-01"),
        ("date", "2023-11-30, 2023-12-31, 2024-01-31", "2024-02-29, 2024-03-31"),
        ("date", "2022-12-30, 2023-01-30, 2023-02-28", "2023-03-30, 2023-04-30"),
        ("date", "2023-03-31, 2023-06-30, 2023-09-30", "2023-12-31, 2024-03-31"),
        ("date", "2021-01-01, 2022-01-01, 2023-01-01, 2024-01-01", "2025-01-01, 2026-01-01"),
        ("date", "2021-02-28, 2022-02-28, 2023-02-28, 2024-02-28", "2025-02-28, 2026-02-28"),
        ("date", "2023-01-01, 2023-01-31, 2023-03-02", "2023-04-01, 2023-05-01"),
        ("date", "1600-01-15, 1600-02-15, 1600-03-15", "1600-04-15, 1600-05-15"),
        ("timestamp", "2024-01-15 09:30, 2024-02-15 09:30", "2024-03-15 09:30:00, 2024-04-15 09:30:00"),
        ("timestamp_s", "1969-12-31 23:00, 1969-12-31 23:30", "1970-01-01 00:00:00, 1970-01-01 00:30:00"),
        (
            "timestamp_ns",
            "2024-01-01 00:00:00.000000001, 2024-01-01 00:00:00.000000501",
            "2024-01-01 00:00:00.000001001, 2024-01-01 00:00:00.000001501",
        ),
        ("varchar", "8, 9, 10", "11, 12"),
        ("varchar", "-1, -0.5", "0, 0.5"),
        ("varchar", "80, 90", "100, 110"),
        ("varchar", "2024-01-31, 2024-02-29", "2024-03-31, 2024-04-30"),
        ("varchar", "2024-01-01T22:00, 2024-01-01T23:00", "2024-01-02 00:00:00, 2024-01-02 01:00:00"),
        (
            "varchar",
            "2024-11-03T01:00:00-04:00, 2024-11-03T01:00:00-05:00",
            "2024-11-03 07:00:00+00, 2024-11-03 08:00:00+00",
        ),
    ],
)
def test_times_go_on_in_the_type_of_their_column(con, kind, times, expected):
    assert next_times(con, kind, times.split(", ")) == expected.split(", ")


@pytest.mark.parametrize(
    ("kind", "times", "step"),
    [
        ("double", [i * 0.1 for i in range(500)], 0.1),
        ("double", [1.7e9 + i / 1000 for i in range(500)], 0.001),
        ("double", [round(2000 + i / 12, 6) for i in range(50)], 1 / 12),
        ("float", [2000 + i / 12 for i in range(50)], 1 / 12),
    ],
)
def test_rounded_fractions_are_even_unless_one_is_missing(con, kind, times, step):
    assert float(next_times(con, kind, times)[1]) == pytest.approx(
        times[-1] + 2 * step, abs=step / 100, rel=0
    )
    with pytest.raises(duckdb.Error, match="series x is not evenly spaced"):
        next_times(con, kind, times[:9] + times[10:])


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        (["2024-03-09", "2024-03-10", "2024-03-11"], ["2024-03-12 00:00:00-04", "2024-03-13 00:00:00-04"]),
        (["2024-11-01", "2024-11-02"], ["2024-11-03 00:00:00-04", "2024-11-04 00:00:00-05"]),
        (["2024-02-01", "2024-03-01", "2024-04-01"], ["2024-05-01 00:00:00-04", "2024-06-01 00:00:00-04"]),
        (["2024-11-02 23:00", "2024-11-03 00:00"], ["2024-11-03 01:00:00-04", "2024-11-03 01:00:00-05"]),
        (
            ["2024-03-09 00:00:00Z", "2024-03-10 00:00:00Z", "2024-03-11 00:00:00Z"],
            ["2024-03-11 20:00:00-04", "2024-03-12 20:00:00-04"],
        ),
    ],
)
def test_zoned_times_follow_the_local_calendar_across_clock_changes(con, times, expected):
    con.execute(f"set timezone = '{NEW_YORK}'")
    assert next_times(con, "timestamptz", times) == expected


def test_time_zone_names_the_calendar(con):
    midnights = ["2024-03-09 05:00:00Z", "2024-03-10 05:00:00Z", "2024-03-11 04:00:00Z"]
    assert (
        next_times(con, "timestamptz", midnights, f", time_zone := '{NEW_YORK}'")[0]
        == "2024-03-12 04:00:00+00"
    )
    with pytest.raises(duckdb.Error, match=r"not evenly spaced.*give its time_zone"):
        next_times(con, "timestamptz", midnights)


@pytest.mark.parametrize(
    ("kind", "times", "message"),
    [
        ("int", [1, 2, 4, 5], "is not evenly spaced: its longest step ends at 4"),
        ("bigint", [0, 100_000, 200_001], "is not evenly spaced"),
        ("double", [0, 0.5, 1.02], "is not evenly spaced"),
        ("date", ["2024-01-01", "2024-02-01", "2024-04-01"], "is not evenly spaced.* 2024-04-01"),
        ("date", ["2024-01-01", "2024-02-02", "2024-03-01"], "is not evenly spaced"),
        ("date", ["2024-01-31", "2024-02-29", "2024-03-29", "2024-04-29"], "is not evenly spaced"),
        ("date", ["2024-01-04", "2024-01-05", "2024-01-08"], "is not evenly spaced"),
        ("timestamp", ["2024-01-01", "2024-02-01 01:00", "2024-03-01"], "is not evenly spaced"),
        ("int", [1, 2, 2, 3], "has the time 2 more than once"),
        ("varchar", ["1", "2", "2.0"], "has the time 2(.0)? more than once"),
        ("int", [1, 2, None], "has a time that is missing"),
        ("double", [1, 2, float("inf")], "has a time that is missing, infinite"),
        ("double", ["1", "2", "nan"], "has a time that is missing, infinite"),
        ("date", ["2024-01-01", "infinity"], "has a time that is missing, infinite"),
        ("tinyint", [125, 126], "runs past the range of its time column, TINYINT"),
        ("int", [1], "is too short"),
    ],
)
def test_bad_times_are_errors_that_name_the_series(con, kind, times, message):
    with pytest.raises(duckdb.Error, match=f"series x {message}"):
        next_times(con, kind, times)


@pytest.mark.parametrize(
    ("times", "message"),
    [
        (["1", "2024-01-01"], "is not a (number|date), as the others are"),
        (["2024-01-01 00:00:00Z", "2024-01-02 00:00:00"], "has an offset"),
    ],
)
def test_text_times_of_two_kinds_are_refused(con, times, message):
    with pytest.raises(duckdb.Error, match=message):
        next_times(con, "varchar", times)


def test_each_series_has_its_own_spacing(con):
    con.execute("""create temp table t as select *, 1 as value from (values
        ('a', date '2024-01-01'), ('a', '2024-01-08'),
        ('b', '2020-01-01'), ('b', '2020-04-01')) v(id, time)""")
    found = con.execute("select id, time::varchar from ts_forecast('t', 1, alpha := 1)").fetchall()
    assert found == [("a", "2024-01-15"), ("b", "2020-07-01")]


def test_a_session_that_sorts_backwards_is_refused():
    with duckdb.connect(config={"default_order": "desc"}) as con:
        forecast = next(macro for macro in definitions(persistent=True) if macro.name == "ts_forecast")
        con.execute(forecast.statements(persistent=False))
        with pytest.raises(duckdb.Error, match="default_order"):
            next_times(con, "int", [1, 2])
