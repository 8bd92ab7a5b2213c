"""`significant` finds the same on every engine. tests/significant holds DuckDB to the brute force."""

import pytest

from tests.engines.marks import cases
from tests.significant.cases import assert_close, expected, figures, random_call

pytestmark = pytest.mark.filterwarnings("ignore::seqmine_sql.errors.SkippedRowsWarning")


@cases("seed", postgres=range(3, 9), spark=[1, 3])
def test_every_significant_pattern(home, seed):
    rows, options = random_call(seed)
    options["max_items"] = 3 if home.name == "postgres" or seed == 3 else 2
    found = home.call("significant", home.store("events", rows, "id time item plan"), **options)
    assert_close(figures(found), expected(rows, options))


@cases("seed", postgres=[0, 1, 2, 5], spark=[5])
def test_findings(home, duckdb, seed):
    rows, options = random_call(seed)
    options = options | {"keep": None, "max_items": 2 + (home.name == "postgres")}
    if seed == 2:
        options |= {"min_support": None, "taxonomy": [("x", "early"), ("i1", "early")]}
    found, wanted = (
        each.call("significant", each.store("events", rows, "id time item plan"), **options)
        for each in (home, duckdb)
    )
    assert [row["label"] for row in found] == [row["label"] for row in wanted] != []
    assert_close(figures(found), figures(wanted))
