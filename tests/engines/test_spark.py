"""What only Spark has: Parquet sources, Spark Connect, plans, shuffles and the caller's session."""

import gc
import os
import re
import signal
import subprocess
import sys
import threading
import time
import uuid
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pyarrow.parquet
import pytest

import seqmine_sql
from seqmine_sql.errors import InputError, RunError, SkippedRowsWarning
from tests import oracle
from tests.engines.homes import counted
from tests.input.test_files import FAULTS, NANOSECOND_LATER, parquet, written
from tests.io_support import command, opened

pytestmark = pytest.mark.xdist_group("spark")

ROWS = [(n, time, (n + time * time) % 4) for n in range(8) for time in range(3)]
ENDLESS = "select id, 1 as time, 1 as item from range(50000000000) where hash(id) = 1 and id % 999 = 0"


@contextmanager
def far_away(spark, folder):
    """The folder on a file system that only Spark can read. Hadoop caches mount tables by name."""
    table = uuid.uuid4().hex
    mount = f"fs.viewfs.mounttable.t{table}.link./sales"
    spark.con.conf.set(mount, folder.as_uri())
    try:
        yield f"viewfs://t{table}/sales"
    finally:
        spark.con.conf.unset(mount)


def test_parquet_through_spark_connect(spark, tmp_path):
    path = tmp_path / "events.parquet"
    pyarrow.parquet.write_table(pyarrow.table(list(zip(*ROWS, strict=True)), ["id", "time", "item"]), path)
    port = spark.con.sparkContext.getConf().get("spark.connect.grpc.binding.port")
    with seqmine_sql.mine(path, db=f"sc://127.0.0.1:{port}", min_count=2, max_items=2) as result:
        assert counted(result) == oracle.mine(ROWS, min_count=2, max_items=2)
    for rdd in spark.con.sparkContext._jsc.getPersistentRDDs().values():
        rdd.unpersist(False)  # Connect leaves checkpoints to Java's collector


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        ("parquet file without a column", r"no column 'item' in .*2\.parquet"),
        ("parquet zones", r"(?i)TIMESTAMP(_NTZ)? in .*1\.parquet, but TIMESTAMP.* in .*2\.parquet"),
    ],
)
def test_parquet_files_that_differ_are_refused(spark, tmp_path, case, cause):
    with far_away(spark, tmp_path) as url:
        for source in (written(tmp_path, FAULTS[case][0]), tmp_path, url):
            with pytest.raises(InputError, match=cause):
                seqmine_sql.mine(source, con=spark.con, min_count=1)


def test_nanoseconds_are_refused(spark, tmp_path):
    path = written(tmp_path, {"a.parquet": parquet(time=NANOSECOND_LATER)})
    with pytest.raises(InputError, match=r"(?i)nano"):
        spark.call("mine", path, min_count=1)


@pytest.mark.parametrize("note", [1, "text"])
def test_parquet_files_far_away_may_differ_in_other_ways(spark, tmp_path, note):
    no_item = parquet(id=[2], item=pyarrow.array([None], "string"), note=[note])
    written(tmp_path, {"day=1/a b.parquet": parquet(note=[1]), "day=2/c d.parquet": no_item})
    with far_away(spark, tmp_path) as url, pytest.warns(SkippedRowsWarning, match="1 row has no item"):
        (row,) = spark.call("mine", url, time_col="day", min_count=1, max_items=1)
    assert (row["label"], row["support"]) == ("(a)", 0.5)


@pytest.mark.parametrize(
    ("log", "kind"), [("_delta_log/00.json", "a Delta"), ("metadata/v1.metadata.json", "an Iceberg")]
)
def test_a_lakes_table_is_refused(spark, tmp_path, log, kind):
    written(tmp_path, {"data/day=1/a.parquet": parquet(), log: "{}"})
    for source in (tmp_path, f"{tmp_path}/data/*/*.parquet", f"file://{tmp_path}/data/day=1/a.parquet"):
        with pytest.raises(InputError, match=f"is {kind} table"):
            seqmine_sql.mine(source, con=spark.con, min_count=1)
    with far_away(spark, tmp_path) as url, pytest.raises(InputError, match=f"sales is {kind} table"):
        seqmine_sql.mine(f"{url}/data", con=spark.con, min_count=1)


def test_a_data_frame_a_work_schema_and_the_callers_settings(spark):
    spark.sql("create schema scratch")
    frame, settings = spark.con.table(spark.store("events", ROWS)).cache(), spark.con.conf.getAll
    with seqmine_sql.mine(frame, con=spark.con, min_count=2, max_items=1, work_schema="scratch") as result:
        assert counted(result) == oracle.mine(ROWS, min_count=2, max_items=1)
        assert [row for row in spark.sql("show tables in scratch") if not row[2]]
    spark.sql("drop schema scratch restrict")
    assert spark.con.conf.getAll == settings and spark.con.catalog.isCached("events")
    frame.unpersist()


@pytest.mark.parametrize("work_schema", [None, "default"])
def test_counting_shuffles_no_large_table_and_plans_do_not_grow(spark, monkeypatch, work_schema):
    from seqmine_sql.engines.spark import tuning

    monkeypatch.setattr(tuning, "FEW_ROWS", 0)
    with opened(con=spark.con, work_schema=work_schema) as run:
        source = run.engine.open_query("select id from range(100)")
        run.create("source", f"select * from {source}")
        for name in ("ends", "links"):
            run.create(name, f"select id, id % 7 as shard from {run.t['source']}")
        # Larger than the sharded tables, and still the one to broadcast.
        both = f"{run.t['source']} as a, {run.t['source']} as b"
        run.create("nodes", f"select a.id - 100 * b.id as id from {both} where a.id < 90")
        plans = []
        for _ in range(3):
            step = run.variables["engine"].per_shard(
                f"select e.id from {run.t['ends']} as e join {run.t['nodes']} as f on f.id = e.id "
                f"join {run.t['links']} as l on l.id + 1 = e.id + 1 group by e.id"
            )
            explain = f"explain cost {run.engine.native(step)}"
            plans += run.engine._session.call(lambda sql=explain: spark.sql(sql), tuning.settings(1, 2))[0]
            assert run.create("ends", step) == 90
    assert "BroadcastHashJoin" in plans[-1] and "ShuffledHashJoin" in plans[-1]
    assert "Exchange hashpartitioning" not in plans[-1]
    assert len(plans[1].splitlines()) == len(plans[2].splitlines())
    assert len({re.search(r"sizeInBytes=[\d.]+ (\w+)", plan)[1] for plan in plans[1:]}) == 1


@contextmanager
def interrupted(spark):
    """Stops what is within as soon as a job runs. Gives the ids of the jobs that ran then."""
    tracker = spark.con.sparkContext.statusTracker()
    started = []

    def interrupt():
        while not started:
            started.extend(tracker.getActiveJobsIds())
            time.sleep(0.05)
        os.kill(os.getpid(), signal.SIGTERM)

    # As the command line takes a `kill`. For SIGINT, pyspark would itself cancel every job.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            yield started
    finally:
        signal.signal(signal.SIGTERM, before)


def test_ctrl_c_stops_the_job(spark):
    with interrupted(spark) as started:
        spark.call("mine", query=ENDLESS, min_count=1)
    assert spark.sql("select count(*) from range(10)") == [(10,)]
    assert spark.con.sparkContext.statusTracker().getJobInfo(started[0]).status == "FAILED"


def test_the_sessions_settings_change_no_gap(spark):
    odd = {
        "spark.sql.timestampType": "TIMESTAMP_NTZ",
        "spark.sql.parquet.outputTimestampType": "TIMESTAMP_MILLIS",
        "spark.sql.legacy.interval.enabled": "true",
        "spark.sql.parser.quotedRegexColumnNames": "true",
        "spark.sql.caseSensitive": "true",
    }
    # Berlin's clocks go forward between the two.
    start, gap = datetime(2024, 3, 31, 0, 30, tzinfo=UTC), timedelta(hours=1, microseconds=1)
    spark.store("events", [(1, start, "a"), (1, start + gap, "b")])
    try:
        for name, value in odd.items():
            spark.con.conf.set(name, value)
        [row] = spark.call("profile", "events", [[["a"], ["b"]]], max_gap="61m", work_schema="default")
        assert odd.items() <= spark.con.conf.getAll.items()
    finally:
        for name in odd:
            spark.con.conf.unset(name)
    assert (row["support_count"], row["median_gaps"]) == (1, [gap])


@pytest.mark.parametrize("old", [[("old",)], None])
def test_an_interrupted_save_leaves_the_table_as_it_was(spark, old):
    def rows():
        return spark.sql("select * from nightly") if spark.con.catalog.tableExists("nightly") else None

    if old:
        spark.sql("create table nightly using parquet as select 'old' as n")
    with opened(con=spark.con) as run:
        endless = run.engine.open_query(ENDLESS)
        with interrupted(spark):
            run.engine.save(f"select * from {endless}", "default.nightly", True)
        assert rows() == old
        run.engine.save("select 1 as n", "default.nightly", True)
    assert rows() == [(1,)]
    spark.sql("drop table nightly")


def test_an_address_given_as_the_source_is_not_repeated(spark, capfd):
    for address in ("mysql://user:hunter2@127.0.0.1:1/shop", "user:hunter2@127.0.0.1"):
        with pytest.raises(InputError) as caught:
            spark.mine(address, min_count=1, on_sql=print)
        assert "hunter2" not in str(caught.value) + "".join(capfd.readouterr())


def test_a_collected_result_goes_at_once_and_leaves_the_callers_query_alone(spark):
    result = seqmine_sql.mine(ROWS, con=spark.con, min_count=8, max_items=1, work_schema="default")
    rows = spark.con.range(1000, numPartitions=4).toLocalIterator()
    next(rows)
    del result
    gc.collect()
    assert (len(list(rows)), spark.work_tables()) == (999, [])


def test_a_stopped_session_is_named(spark, tmp_path):
    program = """
import seqmine_sql
from tests.engines import conftest, servers
with servers.spark_session("local[1]", **conftest.QUICK_JAVA) as spark:
    rows = {"id": [1, 1], "time": [1, 2], "item": [1, 2]}
    result = seqmine_sql.mine(rows, con=spark, min_count=1, max_items=2)
calls = "to_dicts() to_pandas() to_polars() to_arrow() to_duckdb() show() write('a.csv') save('a') rules()"
for call in [*calls.split(), "match([[1]])", "match_all()", "profile()", "compare('id')", "plot()"]:
    try:
        eval(f"result.{call}")
    except seqmine_sql.RunError as error:
        assert "is stopped" in str(error), call
    else:
        print(call)
print(repr(result))
result.close()
"""
    environment = os.environ | {"PYTHONPATH": os.getcwd()}
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, cwd=tmp_path, env=environment
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert (done.returncode, done.stdout) == (0, "<Result: 3 patterns in at least 1 of 1 sequences>\n")


@pytest.mark.parametrize(
    "address", ["spark:user:hunter2@127.0.0.1", "spark://user:hunter2@127.0.0.1", "sc://127.0.0.1:1/;hunter2"]
)
def test_an_address_that_is_not_understood_is_not_repeated(spark, address):
    with pytest.raises(InputError, match=r"^db (names no|is not)") as caught:
        seqmine_sql.mine("events", db=address, min_count=1)
    assert "hunter2" not in str(caught.value) and caught.value.__context__ is None


def test_a_lost_checkpoint_says_to_use_a_work_schema(spark):
    """The blocks go as they would with their executor."""

    def lose_blocks(done):
        for rdd in spark.con.sparkContext._jsc.getPersistentRDDs().values():
            rdd.unpersist(True)

    with pytest.raises(RunError, match=r"An executor was lost.*work_schema"):
        spark.mine(ROWS, min_count=2, on_pass=lose_blocks)


def test_a_work_schema_that_cannot_be_written_says_what_is_needed(spark, tmp_path):
    spark.sql(f"create schema blocked location '{tmp_path}/blocked'")
    (tmp_path / "blocked").rmdir()
    (tmp_path / "blocked").touch()  # a file in the way stops even root
    with pytest.raises(RunError, match=r"refused access.*write in the work_schema"):
        spark.mine(ROWS, min_count=2, work_schema="blocked")
    spark.sql("drop schema blocked cascade")


def test_a_server_that_is_gone_is_named_without_the_token(spark, stopped_server):
    with pytest.raises(RunError, match="Cannot connect to Spark") as caught:
        seqmine_sql.mine("events", db=f"sc://127.0.0.1:{stopped_server.port}/;token=hunter2", min_count=1)
    assert "hunter2" not in str(caught.value)


def test_the_command_starts_a_spark_of_its_own(spark, tmp_path):
    """It has no catalog that would outlast it, so it says so before any work."""
    done = command(
        "mine", "x.parquet", "--db", "spark:local[1]", "--min-count", 1, "--into", "found", cwd=tmp_path
    )
    assert (done.returncode, done.stdout) == (2, "")
    assert "no lasting catalog" in done.stderr and "Exception" not in done.stderr


def test_db_uses_the_running_session_only_if_it_is_the_one_named(spark):
    with pytest.raises(InputError, match="no column 'id'"):
        seqmine_sql.mine(query="select 1 as n", db="spark:local[2]", min_count=1)
    with pytest.raises(InputError, match="Pass it as con"):
        seqmine_sql.mine("events", db="spark:local[7]", min_count=1)
