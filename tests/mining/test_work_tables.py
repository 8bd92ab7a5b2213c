"""The data is let go once it is indexed, and a pass leaves only what the next one reads."""

import duckdb
import pytest

import seqmine_sql
from tests.ways import store

ROWS = [(id_, time, item) for id_ in range(3) for time in range(4) for item in (time, time + 1)]
SPENT = {"sorted", "limits", "events", "occurrences", "extents", "inclusions", "customers", "pair_counts"}


@pytest.mark.parametrize(
    "options",
    [{}, {"max_gap": 2}, {"window_size": 1}, {"algorithm": "apriori-all"}, {"algorithm": "dynamic-some"}],
    ids=str,
)
def test_later_passes_hold_no_spent_table(options):
    con, made, held = duckdb.connect(), set(), {}

    def tables():
        names = con.execute("select table_name from duckdb_tables() where temporary").fetchall()
        return [name.split("_", 3)[3] for (name,) in names]

    seqmine_sql.mine(
        store(con, "bought", ROWS),
        con=con,
        min_count=3,
        on_sql=lambda _: made.update(tables()),
        on_pass=lambda done: held.update({done.k: tables()}),
        **options,
    ).close()
    assert len(made & SPENT) >= 4
    assert not SPENT.intersection(held[4]) and "candidates" not in held[4]
    assert held[4].count("next_ends") == 1
