import duckdb
import pytest

import seqmine_sql
from tests import ways
from tests.cases import answer_of


@pytest.fixture(scope="session")
def con():
    """One connection with the macros, since loading them takes a second. Each worker has one core."""
    with duckdb.connect(config={"threads": 1}) as connection:
        seqmine_sql.install_macros(connection)
        yield connection


def _miner(way, con):
    def mine(source, **options):
        """The answer in the oracle's form. `source` is a table's name, or rows of (id, time, item)."""
        table = source if isinstance(source, str) else ways.store(con, "events", source)
        rows = way(con, "mine", table, **options)
        return answer_of((row["pattern"], row["support_count"]) for row in rows)

    return mine


@pytest.fixture
def driver(con):
    return _miner(ways.by_python, con)


@pytest.fixture
def macro(con):
    return _miner(ways.by_macro, con)


@pytest.fixture(params=["driver", "macro"])
def mine(request):
    """One test body for the Python driver and for seq_mine."""
    return request.getfixturevalue(request.param)
