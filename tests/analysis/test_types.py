"""Items and times of the less usual types."""

from datetime import timedelta

import duckdb
import pytest

import seqmine_sql


def test_a_pattern_of_bytes():
    rows = [(1, 1, b"\xff"), (1, 2, b"a"), (2, 1, b"a")]
    assert seqmine_sql.match(rows, [[b"\xff"], [b"a"]]).to_dicts() == [{"id": 1, "times": [1, 2]}]


def test_gaps_between_zoned_nanoseconds(con, call):
    con.execute(
        """create or replace table precise as select 1 as id, time::timestamptz_ns as time, item
        from (values ('2024-01-01 00:00:00.0000004Z', 'a'), ('2024-01-01 00:00:01.0000006Z', 'b'))
            as given(time, item);
        create or replace table asked as select [['a'], ['b']] as pattern"""
    )
    assert [row["median_gaps"] for row in call("profile", "precise", "asked")] == [[timedelta(seconds=1)]]


def test_gaps_past_63_bits(con):
    def store(kind, first, last):
        con.execute(
            f"""create or replace table far as select 1 as id, time::{kind} as time, item
            from (values ('{first}', 'a'), ('{last}', 'b')) as given(time, item);
            create or replace table asked as select [['a'], ['b']] as pattern"""
        )

    def by_macro():
        return con.sql("select median_gaps[1]::varchar from seq_profile('far', 'asked')").fetchall()

    def by_python():
        with seqmine_sql.profile("far", "asked", con=con) as table:
            return table.to_duckdb().project("median_gaps[1]::varchar").fetchall()

    store("timestamp", "200001-01-01 (BC)", "200000-01-01 00:00:01")
    assert by_python() == by_macro() == [(f"{146097 * 1000} days 00:00:01",)]  # 400 years have 146,097
    store("hugeint", -(2**63), 2**63 - 1)
    assert by_python() == by_macro() == [(str(2**64 - 1),)]
    store("bigint", -(2**63), 2**63 - 1)
    assert by_python() == [(str(2**64 - 1),)]
    with pytest.raises(duckdb.Error, match="Cast the times to HUGEINT"):
        by_macro()  # whose types cannot follow the data
    store("double", -1e300, 1e300)
    assert by_python() == [("2e+300",)]
