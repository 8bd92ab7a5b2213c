"""Being a guest in Postgres: privileges, the caller's session, other runs, and failures."""

import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import seqmine_sql
from seqmine_sql.errors import InputError, RunError, TooManyPatterns
from tests import oracle
from tests.engines import servers
from tests.engines.homes import counted
from tests.io_support import SEQMINE, command

pytestmark = pytest.mark.xdist_group("postgres")

ROWS = [(n, time, (n + time * time) % 4) for n in range(8) for time in range(4)]
EXPECTED = oracle.mine(ROWS, min_count=2)


@pytest.fixture
def guest(postgres, server):
    """The address of a role with no privilege at all."""
    postgres.store("events", ROWS)
    postgres.sql("create role guest login password 'guest-pass'; create schema scratch")
    postgres.sql("revoke temporary on database postgres from public")
    yield server.url("guest", "guest-pass")
    postgres.sql("drop owned by guest; drop role guest; drop schema scratch")


def test_select_and_a_place_for_work_tables_are_all_it_needs(postgres, guest):
    with pytest.raises(RunError, match=r"GRANT SELECT.*permission denied for table events"):
        seqmine_sql.mine("events", db=guest, min_count=2)
    postgres.sql("grant select on events to guest")
    with pytest.raises(RunError, match=r"GRANT TEMPORARY.*work_schema"):
        seqmine_sql.mine("events", db=guest, min_count=2)
    with pytest.raises(RunError, match=r"CREATE on the work_schema.*schema scratch"):
        seqmine_sql.mine("events", db=guest, min_count=2, work_schema="scratch")
    postgres.sql("grant usage, create on schema scratch to guest")
    with seqmine_sql.mine("events", db=guest, min_count=2, work_schema="Scratch") as result:
        assert counted(result) == EXPECTED
        assert postgres.sql("select distinct schemaname from pg_tables where tablename ~ '^seqmine'") == [
            ("scratch",)
        ]
        assert postgres.sql("select bool_and(reltuples >= 0) from pg_class where relname ~ '^seqmine'") == [
            (True,)
        ]


def test_a_read_only_session_is_told_what_to_do(postgres):
    postgres.store("events", ROWS)
    postgres.sql("set default_transaction_read_only = on")
    with pytest.raises(RunError, match="Connect to the primary"):
        postgres.mine("events", min_count=2)


@pytest.mark.parametrize("in_transaction", [False, True])
def test_the_callers_session_is_left_as_found(postgres, in_transaction):
    from psycopg.rows import dict_row, tuple_row

    postgres.store("events", ROWS[1:] if in_transaction else ROWS)
    postgres.sql("set standard_conforming_strings = off; set work_mem = '1MB'")
    con, look = postgres.con, "select name, setting from pg_settings"
    settings = postgres.sql(look)
    con.autocommit, con.row_factory = False, dict_row
    if in_transaction:
        con.execute("insert into events values (%s, %s, %s)", ROWS[0])
    status = con.info.transaction_status

    assert postgres.mine("events", min_count=2) == EXPECTED
    with pytest.raises(InputError, match="division by zero"):
        postgres.call("mine", query="select id, time / 0 as time, item from events", min_count=2)
    con.row_factory = tuple_row
    assert (con.info.transaction_status, postgres.sql(look), postgres.work_tables()) == (status, settings, [])
    con.rollback()
    assert postgres.sql("select count(*) from events") == [(len(ROWS) - in_transaction,)]


@pytest.mark.parametrize("work_schema", [None, "public"])
def test_a_result_goes_with_the_transaction_that_made_it(postgres, work_schema):
    postgres.store("events", ROWS)
    postgres.sql("begin")
    result = seqmine_sql.mine("events", con=postgres.con, min_count=2, work_schema=work_schema)
    postgres.sql("rollback")
    for read in (result.to_dicts, result.rules, lambda: result.save("found")):
        with pytest.raises(InputError, match="the transaction that made it was rolled back"):
            read()
    result.close()


def test_runs_at_once_do_not_collide(postgres, server):
    postgres.store("events", ROWS)

    def mine(where):
        with seqmine_sql.mine("events", min_count=2, work_schema="public", **where) as result:
            return counted(result)

    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(mine, [{"con": postgres.con}, {"con": postgres.con}, {"db": server.url()}]))
    assert found == [EXPECTED] * 3


def test_a_failed_run_drops_its_own_tables_only(postgres):
    postgres.sql("create table seqmine_0_1_items (n int)")
    with pytest.raises(TooManyPatterns):
        postgres.mine(ROWS, min_count=2, max_patterns=5, work_schema="public")
    assert postgres.work_tables() == [("seqmine_0_1_items",)]
    postgres.sql("drop table seqmine_0_1_items")


def test_a_lost_connection_is_explained_and_cleaned_up_after(postgres, server):
    def cut(done):
        postgres.sql(
            "select pg_terminate_backend(pid, 5000) from pg_stat_activity where application_name = 'seqmine'"
        )

    postgres.store("events", ROWS)
    with pytest.raises(RunError, match="connection to Postgres was lost"):
        seqmine_sql.mine("events", db=server.url(), min_count=2, work_schema="public", on_pass=cut)


def test_ctrl_c_stops_the_statement_and_leaves_nothing(postgres, server):
    postgres.store("events", ROWS)
    postgres.sql("create or replace view slow as select 1 as child, 2 as parent from pg_sleep(60)")
    sleeping = "select 1 from pg_stat_activity where wait_event = 'PgSleep'"
    options = ["--db", server.url(), "--min-count", "2", "--work-schema", "public", "--taxonomy", "slow"]
    with subprocess.Popen([*SEQMINE, "mine", "events", *options], stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not postgres.sql(sleeping):
            time.sleep(0.05)
        assert postgres.work_tables()
        process.send_signal(signal.SIGINT)
    assert (process.returncode, postgres.sql(sleeping)) == (130, [])


def test_into_and_a_script_that_replays(postgres, server):
    postgres.store("events", ROWS)
    done = command("mine", "events", "--db", server.url(), "--min-count", 2, "--into", "found", "--show-sql")
    assert done.returncode == 0 and servers.PASSWORD not in done.stdout + done.stderr
    assert sorted(
        counted(
            {"pattern": p, "support_count": n}
            for p, n in postgres.sql("select pattern, support_count from found")
        )
    ) == sorted(EXPECTED)

    cursor = postgres.con.execute(done.stdout)
    while cursor.nextset():
        pass
    assert counted({"pattern": row[-1], "support_count": row[1]} for row in cursor.fetchall()) == EXPECTED
    postgres.sql("discard temp")


def test_types_of_postgres_own_are_read_as_text(postgres):
    postgres.sql("""
        create type mood as enum ('sad', 'Happy');
        create table "Odd.Name" (id uuid, time int2, item mood[], place point);
        insert into "Odd.Name" values (gen_random_uuid(), 1, '{sad,Happy}', '(1,2)')
    """)
    assert [row["label"] for row in postgres.call("mine", "Odd.Name", min_count=1)] == [
        "(Happy)",
        "(sad)",
        "(Happy, sad)",
    ]
    with (
        seqmine_sql.mine('"Odd.Name"', con=postgres.con, min_count=1) as result,
        pytest.raises(InputError, match="63 bytes"),
    ):
        result.save("x" * 64)


def test_a_numeric_time_must_be_a_number(postgres):
    with pytest.raises(InputError, match="holds NaN, but times must be finite"):
        postgres.call("mine", query="select 1 as id, numeric 'NaN' as time, 1 as item", min_count=1)


def test_a_password_never_appears(server, stopped_server):
    addresses = {
        server.url(password="hunter2"): "password authentication failed",
        stopped_server.url(password="hunter2"): "Cannot connect to Postgres",
        server.url(password="hunter2%zz"): "not an address",
        server.url(password="x@hunter2"): "not an address",
        server.url(password="hunter2/hunter2"): "not an address",
    }
    for address, message in addresses.items():
        with pytest.raises((InputError, RunError), match=message) as caught:
            seqmine_sql.mine("events", db=address, min_count=1)
        assert "hunter2" not in str(caught.value) and caught.value.__cause__ is None
