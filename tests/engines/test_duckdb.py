"""Interrupts, kills, full disks, transactions and threads do no harm."""

import gc
import os
import signal
import subprocess
import sys
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

from seqmine_sql import InputError, RunError, mine
from tests.io_support import FIVE_CUSTOMERS, SEQMINE, command, labels, saved, table_of

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")
ENDLESS = "select 1 as id, 1 as time, sum(hash(range)) as item from range(1000000000000000)"


@pytest.fixture
def con():
    with duckdb.connect() as connection:
        yield connection.execute(f"create table orders as from '{FIVE_CUSTOMERS}'")


@pytest.fixture
def shop(tmp_path):
    duckdb.connect(tmp_path / "shop.duckdb").execute("create table kept as select 'old' as n").close()
    return tmp_path / "shop.duckdb"


def state_of(con):
    catalog = (
        "select table_name from information_schema.tables union all select type_name from duckdb_types()"
    )
    return sorted(con.execute(catalog).fetchall()), con.execute("from duckdb_settings()").fetchall()


def kept_in(shop):
    with duckdb.connect(shop) as con:
        return con.execute("select count(*) from kept").fetchone()[0]


def wait_for(condition, process):
    while not condition():
        assert process.poll() is None
        time.sleep(0.001)


@posix_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_an_interrupt_stops_the_query_and_leaves_nothing(tmp_path, stop):
    arguments = ["mine", "--query", ENDLESS, "--min-count", "1", "--threads", "1", "--show-sql"]
    arguments += ["--temp-directory", tmp_path, "--output", saved(tmp_path / "out.csv", "old")]
    process = subprocess.Popen(
        [*SEQMINE, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.Signals[stop], signal.SIG_DFL),  # pytest may be under nohup
    )
    try:
        process.stdout.readline()
        time.sleep(0.5)
        process.send_signal(signal.Signals[stop])
        assert process.communicate(timeout=30)[1].strip() == "Interrupted."
    finally:
        process.kill()
    assert process.returncode == 130
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.csv": "old"}


@posix_only
def test_a_callers_connection_works_on_after_ctrl_c():
    program = f"""
import duckdb, os, signal, threading, seqmine_sql
con = duckdb.connect()
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    seqmine_sql.mine(query={ENDLESS!r}, con=con, min_count=1)
except KeyboardInterrupt:
    print(con.execute("show all tables").fetchall(), len(seqmine_sql.mine([(1, 1, 1)], con=con, min_count=1)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True, timeout=60) == "[] 1\n"


@posix_only
def test_a_kill_while_writing_leaves_the_old_answer_or_the_new(tmp_path, shop):
    output = saved(tmp_path / "out.csv", "old\n")
    program = "from tests.io_support import table_of; "
    program += "table = table_of('select hash(range) from range(2000000)', db={!r}); "
    size = shop.stat().st_size
    for step, has_begun in (
        (f"table.write({str(output)!r})", lambda: any(tmp_path.glob(".seqmine-*"))),
        ("table.save('kept', replace=True)", lambda: shop.stat().st_size > size),
    ):
        environment = {**os.environ, "TMPDIR": str(tmp_path), "PYTHONPATH": str(FIVE_CUSTOMERS.parents[1])}
        with subprocess.Popen(
            [sys.executable, "-c", program.format(str(shop)) + step], env=environment
        ) as process:
            wait_for(has_begun, process)
            process.kill()
    assert output.read_text().count("\n") in (1, 2_000_001)
    assert kept_in(shop) in (1, 2_000_000)


@posix_only
def test_a_full_disk_leaves_the_old_answer(tmp_path, shop):
    import resource

    def limit_files_to(size):
        return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}

    source = saved(tmp_path / "a.spmf", " -1 ".join(map(str, range(14))) + " -1 -2\n")
    output = saved(tmp_path / "out.csv", "old")
    for destination in (["--output", output], ["--db", shop, "--into", "kept", "--replace"]):
        done = command("mine", source, "--min-count", 1, *destination, **limit_files_to(100_000))
        assert (done.returncode, done.stderr[:24]) == (1, "Error: The disk is full.")
    assert (output.read_text(), kept_in(shop)) == ("old", 1)
    assert {path.name for path in tmp_path.iterdir()} == {"a.spmf", "out.csv", "shop.duckdb"}


def test_spill_goes_to_a_folder_that_is_removed(tmp_path, monkeypatch):
    (tmp_path / "spill").mkdir()
    monkeypatch.chdir(tmp_path)
    spilled = set()
    query = "select range % 10 as id, 1 as time, if(range < 10, 0, null)::hugeint as item from range(3000000)"
    with pytest.warns(UserWarning):
        result = mine(
            query=query,
            min_count=10,
            memory_limit="50MB",
            threads=1,
            temp_directory="spill",
            on_sql=lambda _: spilled.update(
                path.parts[len(tmp_path.parts)] for path in tmp_path.rglob("*.tmp")
            ),
        )
    assert (labels(result), spilled) == (["(0)"], {"spill"})
    assert list(tmp_path.rglob("*")) == [tmp_path / "spill"]


def test_running_out_of_memory_names_the_setting():
    with pytest.raises(RunError, match=r"Out of memory\. Raise memory_limit"):
        mine(FIVE_CUSTOMERS, min_count=2, memory_limit="100KB")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"db": "missing.duckdb"}, "no database file"),
        ({"db": FIVE_CUSTOMERS}, "Cannot open"),
        ({"db": "oracle://scott:tiger@host/db"}, "db is not"),
        ({"con": "shop.duckdb"}, "must be a connection"),
        ({"con": duckdb.connect(), "threads": 1}, "threads cannot be used with con"),
        ({"con": duckdb.connect(config={"default_order": "desc"})}, "reset default_order"),
        ({"threads": 0}, "threads is 0"),
        ({"memory_limit": "lots"}, "memory_limit is 'lots'"),
        ({"temp_directory": "missing"}, "not a folder"),
        ({"work_schema": "work"}, "Postgres and Spark"),
    ],
)
def test_a_wrong_connection_names_the_cause(tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=cause):
        mine(FIVE_CUSTOMERS, min_count=2, **options)
    assert list(tmp_path.iterdir()) == []


def test_a_callers_connection_is_left_as_found(con, tmp_path):
    before = state_of(con)
    with mine(FIVE_CUSTOMERS, con=con, min_count=2) as result:
        result.write(tmp_path / "a.spmf")
        assert state_of(con) != before
    mine(saved(tmp_path / "b.spmf", "1 -1 -2\n"), con=con, min_count=1)
    gc.collect()
    with pytest.raises(RunError):  # which also drops what the collected result left
        mine("orders", con=con, min_count=1, max_patterns=2)
    assert state_of(con) == before


def test_a_callers_transaction_outlives_runs_and_bad_input(con, tmp_path):
    con.execute("begin; delete from orders where item <> 30")
    assert labels(mine("orders", con=con, min_count=2)) == ["(30)"]
    assert labels(mine(saved(tmp_path / "a.csv", "id,time,item\n1,1,a\n  \n"), con=con, min_count=1)) == [
        "(a)"
    ]
    for source, options in (
        ("missing", {}),
        ("orders", {"item_col": "missing"}),
        (saved(tmp_path / "b.csv", "id,time,item\n1,1\n"), {}),
        (saved(tmp_path / "b.parquet", "broken"), {}),
        (saved(tmp_path / "b.json", "{broken"), {}),
        (FIVE_CUSTOMERS, {"time_format": "%Q"}),
    ):
        with pytest.raises(InputError):
            mine(source, con=con, min_count=1, **options)
    mine("orders", con=con, min_count=2).save("patterns")
    assert con.execute("select count(distinct item) from orders").fetchall() == [(1,)]
    con.execute("rollback")
    assert con.execute("show tables").fetchall() == [("orders",)]


def test_a_result_goes_with_the_transaction_that_made_it(con, tmp_path):
    earlier = mine("orders", con=con, min_count=4)
    con.begin()
    result, matched = mine("orders", con=con, min_count=4), earlier.match([[30]])
    assert len(result.to_dicts()) == 1
    con.rollback()

    con.begin()
    for read in (
        result.to_dicts,
        result.rules,
        matched.to_dicts,
        lambda: result.write(tmp_path / "a.csv"),
        lambda: result.save("patterns"),
        lambda: mine(result, min_count=1),
    ):
        with pytest.raises(InputError, match="the transaction that made it was rolled back"):
            read()
    assert repr(result) == "<Result: 1 pattern in at least 4 of 5 sequences>"
    result.close()
    assert labels(earlier) == ["(30)"]  # so the new transaction is not aborted


def work_tables(con):
    return con.execute("select table_name from duckdb_tables() where temporary").fetchall()


def leave(held):
    with held[0]:
        pass


@pytest.mark.parametrize("rows", [5, 1_000_000])
@pytest.mark.parametrize(
    "moment",
    [list.clear, leave, lambda held: held[0].close(), lambda held: repr(held[0])],
    ids=["del", "with", "close", "repr"],
)
def test_the_callers_pending_query_is_never_ended(con, rows, moment):
    held = [mine("orders", con=con, min_count=2)]
    first = con.execute(f"from range({rows})").fetchmany(2)
    moment(held)
    gc.collect()
    assert len(first + con.fetchall()) == rows
    held.clear()
    mine("orders", con=con, min_count=4).close()
    assert work_tables(con) == []


def test_repr_and_close_do_their_work_beside_a_finished_statement(con):
    result = mine("orders", con=con, min_count=4)
    con.execute("insert into orders values (9, '2000-01-01', 9) returning item")
    assert "(30)" in repr(result)
    result.close()
    assert (con.fetchall(), work_tables(con)) == ([(9,)], [])


def test_the_collector_runs_nothing_and_does_not_hold_the_connection():
    con = duckdb.connect()
    result = mine(FIVE_CUSTOMERS, con=con, min_count=2)
    before = work_tables(con)
    del result
    gc.collect()
    assert work_tables(con) == before != []
    con = weakref.ref(con)
    gc.collect()
    assert con() is None


def test_what_an_aborted_transaction_cannot_drop_goes_later(con):
    result = mine("orders", con=con, min_count=2)
    with pytest.raises(duckdb.Error):
        con.execute("begin; select error('no')").fetchall()
    result.close()
    con.rollback()
    mine("orders", con=con, min_count=4).close()
    assert work_tables(con) == []


@pytest.mark.parametrize("own", [True, False])
def test_a_relation_keeps_its_result_alive(con, own):
    where = {} if own else {"con": con}
    result = mine(FIVE_CUSTOMERS, min_count=3, **where)
    alive, derived = weakref.ref(result), result.to_duckdb().filter("support_count = 4").project("label")
    del result
    gc.collect()
    assert len(mine(FIVE_CUSTOMERS, min_count=3, **where).to_duckdb().fetchall()) == 3
    assert derived.fetchall() == [("(30)",)]
    del derived
    assert alive() is None

    reader = table_of("from range(500000)", **where).to_duckdb().to_arrow_reader(1000)
    gc.collect()
    assert reader.read_all().num_rows == 500_000


@pytest.mark.parametrize("held_by", ["reader", "writer"])
def test_runs_wait_for_a_locked_database(shop, held_by):
    arguments = [*SEQMINE, "mine", FIVE_CUSTOMERS, "--min-count", "3", "--db", shop, "--into"]
    with duckdb.connect(shop, read_only=held_by == "reader"):
        runs = [subprocess.Popen([*arguments, name], stderr=subprocess.PIPE, text=True) for name in "ab"]
        assert all("Waiting" in run.stderr.readline() for run in runs)
    for run in runs:
        run.communicate()
    with duckdb.connect(shop) as con:
        assert con.execute("select count(*) from (from a union all from b)").fetchall() == [(6,)]


@posix_only
def test_nohup_is_respected():
    arguments = ["nohup", *SEQMINE, "mine", "-", "--min-count", "4", "--show-sql"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*arguments, "--threads", "1"], **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGHUP)
        process.communicate(FIVE_CUSTOMERS.read_bytes())
    assert process.returncode == 0


@pytest.mark.parametrize("sharing", ["one connection", "cursors", "nothing"])
def test_runs_from_several_threads(con, sharing):
    def run(min_count):
        connection = {"one connection": con, "cursors": con.cursor(), "nothing": None}[sharing]
        with mine(FIVE_CUSTOMERS, con=connection, min_count=min_count) as result:
            return result.to_dicts()

    counts = [2, 3, 4] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(run, counts)) == [run(count) for count in counts[:3]] * 2
    assert con.execute("show tables").fetchall() == [("orders",)]


@posix_only
def test_answers_do_not_drive_the_terminal(tmp_path):
    import pty

    screen, terminal = pty.openpty()
    source = saved(tmp_path / "a.csv", "id,time,item\n1,1,a\x1b\x9b\u202e\n")
    for more in (["--format", "csv"], ["--format", "json"], []):
        subprocess.run([*SEQMINE, "mine", source, "--min-count", "1", *more], stdout=terminal, check=True)
        shown = os.read(screen, 4096).decode()
        assert "\\u202e" in shown
        assert shown.replace("\r\n", "").isprintable()
    os.close(screen)
    os.close(terminal)


def test_messages_do_not_drive_the_terminal(tmp_path):
    done = command("mine", saved(tmp_path / "a.csv", "id,time,\x1b[2J\n"), "--min-count", 1)
    assert (done.returncode, done.stderr.strip()[-18:]) == (2, "id, time, \\x1b[2J.")
