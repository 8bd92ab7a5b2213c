import os
from contextlib import ExitStack

import duckdb
import pytest

from tests.engines import homes, servers

# Every run here is short, so Java's optimising compiler would only take a core from it.
QUICK_JAVA = {
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC"
}
# Settings that a caller may have, none of which may change an answer or be changed by a run.
ODD_SPARK = {"spark.sql.ansi.enabled": "false", "spark.sql.session.timeZone": "Europe/Berlin"}


def _started(stack, server):
    try:
        return stack.enter_context(server)
    except servers.Missing as missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(missing))


@pytest.fixture(scope="session")
def server():
    with ExitStack() as stack:
        yield _started(stack, servers.postgres_server())


@pytest.fixture
def stopped_server():
    with ExitStack() as stack:
        return _started(stack, servers.postgres_server())


@pytest.fixture
def postgres(server):
    import psycopg

    with psycopg.connect(server.url(), autocommit=True) as con:
        yield from _left_clean(homes.Postgres(con))


@pytest.fixture(scope="session")
def spark_session():
    # It serves Spark Connect too, which spares a second Java.
    connect = {
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": str(servers.free_port()),
    }
    with ExitStack() as stack:
        yield _started(stack, servers.spark_session(**QUICK_JAVA, **ODD_SPARK, **connect))


@pytest.fixture
def spark(spark_session):
    yield from _left_clean(homes.Spark(spark_session))


@pytest.fixture(name="duckdb")
def duckdb_home():
    with duckdb.connect() as con:
        yield from _left_clean(homes.DuckDB(con))


@pytest.fixture
def home(request):
    """The engine that `tests.engines.marks.on` names."""
    return request.getfixturevalue(request.param)


def _left_clean(home):
    before = home.work_tables()
    yield home
    assert set(home.work_tables()) <= set(before)
