import duckdb
import pytest

from seqmine_sql.macros.definitions import definitions


@pytest.fixture(scope="package")
def database():
    with duckdb.connect() as con:
        for macro in definitions(persistent=True):
            if macro.name.startswith("ts_"):
                con.execute(macro.statements(persistent=True))
        yield con


@pytest.fixture
def con(database):
    """A connection that has the ts_* macros, and its own temporary tables."""
    with database.cursor() as cursor:
        cursor.execute("set timezone = 'UTC'")
        yield cursor
