"""Items and times of the less usual types."""

from datetime import timedelta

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
