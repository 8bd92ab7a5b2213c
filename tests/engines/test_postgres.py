"""Being a guest in Postgres: privileges, the caller's session, other runs, and failures."""

import gc
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import seqmine_sql
from seqmine_sql.errors import InputError, RunError, TooManyPatterns
from tests import oracle
from tests.engines import servers
from tests.engines.homes import counted
from tests.io_support import SEQMINE, command, saved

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


def test_a_script_that_lacks_a_local_source_gives_no_answer(postgres, server, tmp_path):
    import psycopg

    postgres.store("events", ROWS)
    taxonomy = saved(tmp_path / "tree.csv", "child,parent\n1,9\n")
    done = command(
        "mine", "events", "--db", server.url(), "--min-count", 8, "--taxonomy", taxonomy, "--show-sql"
    )
    with pytest.raises(psycopg.Error, match="cannot be replayed"):
        postgres.sql(done.stdout)


@pytest.mark.parametrize("busy_with", ["stream", "copy", "pipeline", "cursor"])
@pytest.mark.parametrize("work_schema", [None, "public"])
def test_a_release_leaves_the_callers_work_alone(postgres, busy_with, work_schema):
    con, numbers = postgres.con, "select generate_series(1, 50000)"
    postgres.store("events", ROWS)
    held = [seqmine_sql.mine("events", con=con, min_count=4, work_schema=work_schema) for _ in "12"]

    def release():
        assert repr(held[0]).startswith("<Result")
        held[0].close()
        held.clear()
        gc.collect()

    def count(rows):
        next(rows)
        release()
        return 1 + sum(1 for _ in rows)

    if busy_with == "stream":
        assert count(con.cursor().stream(numbers)) == 50000
    elif busy_with == "copy":
        with con.cursor().copy(f"copy ({numbers}) to stdout") as copy:
            assert count(copy.rows()) == 50000
    elif busy_with == "pipeline":
        with con.pipeline():
            cursor = con.execute(numbers)
            with pytest.raises(RunError, match="pipeline"):
                held[0].to_dicts()
            release()
        assert len(cursor.fetchall()) == 50000
    else:
        with con.transaction(), con.cursor("named") as cursor:
            assert count(iter(cursor.execute(f"{numbers} from ({held[0].sql()} limit 1) as one"))) == 50000
    postgres.mine("events", min_count=8)
    assert postgres.work_tables() == []


@pytest.mark.parametrize(
    "ending",
    [
        "del result; con.close()",
        "con.close(); result.close()",
        "con.execute('select 1'); result.close(); con.rollback()",
        "con.execute(result.sql()); del result; con.close()",
        "pass",
    ],
)
def test_a_work_schema_is_left_clean_however_a_program_ends(postgres, server, ending):
    postgres.store("events", ROWS)
    program = f"import psycopg, seqmine_sql; con = psycopg.connect({server.url()!r}); "
    program += "result = seqmine_sql.mine('events', con=con, min_count=8, work_schema='public'); "
    subprocess.run([sys.executable, "-c", program + ending], check=True, timeout=60)
    assert postgres.work_tables() == []


def into(address, table, *source):
    """Also says whether the work had begun."""
    done = command(
        "mine", *source, "--db", address, "--min-count", 8, "--into", table, "--replace", "--show-sql"
    )
    return done.returncode, done.stderr, "create temp table" in done.stdout


@pytest.mark.parametrize("reading", ["events", "events where id = 1"])
def test_an_input_behind_a_function_is_never_replaced(postgres, server, reading):
    postgres.store("events", ROWS)
    postgres.sql(f"""
        create index on events (id);
        create function all_events() returns setof events language plpgsql set enable_seqscan = off
        as 'begin return query select * from {reading}; end'
    """)
    query = "select * from all_events()"
    code, message, began = into(server.url(), "events", "--query", query)
    assert (code, began) == (2, False) and "is an input" in message
    # In a transaction, whose earlier locks say nothing about the run.
    postgres.sql("begin; create table earlier (n int); select * from earlier; select * from all_events()")
    with seqmine_sql.mine(query=query, con=postgres.con, min_count=8) as result:
        with pytest.raises(InputError, match="is an input"):
            result.save("events", replace=True)
        result.save("earlier", replace=True)
    postgres.sql("rollback")
    assert postgres.sql("select count(*) from events") == [(len(ROWS),)]


def test_a_refresh_keeps_what_hangs_on_the_table(postgres, guest):
    with seqmine_sql.mine("events", con=postgres.con, min_count=2) as result:
        result.save("scratch.kept")
    postgres.sql("""
        create view scratch.top as select label from scratch.kept;
        create table scratch.heir () inherits (scratch.kept);
        insert into scratch.heir (label) values ('own');
        create index by_label on scratch.kept (label);
        comment on table scratch.kept is 'nightly';
        grant temporary on database postgres to guest;
        grant usage on schema scratch to guest;
        grant select on events to guest;
        grant insert, truncate on scratch.kept to guest;
    """)
    look = "select relacl, relhasindex, obj_description(oid) from pg_class where relname = 'kept'"
    before = postgres.sql(look)
    assert into(guest, "scratch.kept", "events")[0] == 0
    assert postgres.sql(look) == before
    assert postgres.sql("select count(*) from scratch.top") == [(len(oracle.mine(ROWS, min_count=8)) + 1,)]
    postgres.sql("drop table scratch.kept cascade")


def test_what_cannot_be_saved_is_refused_before_the_work(postgres, server, guest):
    postgres.sql("""
        create table scratch.other as select 1 as n;
        create view scratch.on_other as select * from scratch.other;
        grant temporary on database postgres to guest;
        grant usage on schema scratch to guest;
        grant select on events to guest;
    """)
    for address, table, cause in (
        (server.url(), "scratch.other", "depend on it"),
        (guest, "scratch.other", "must be owner"),
        (guest, "scratch.new", "permission denied for schema"),
    ):
        code, message, began = into(address, table, "events")
        assert code and cause in message and not began
    assert postgres.sql("select * from scratch.on_other") == [(1,)]
    postgres.sql("drop table scratch.other cascade")


def test_the_command_knows_the_columns_of_each_answer():
    from seqmine_sql.cli.common import COLUMNS

    rows = [{"id": n, "time": time, "item": item, "odd": n % 2} for n, time, item in ROWS]
    mining, patterns = {"min_count": 4}, {"patterns": [[[1]]]}
    calls = {"mine": mining, "rules": mining, "compare": mining | {"cohort_col": "odd"}}
    calls |= {"match": {"pattern": [[1]]}, "match_all": patterns, "profile": patterns}
    for name, options in calls.items():
        assert getattr(seqmine_sql, name)(rows, **options).columns == COLUMNS[name]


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
        server.url(database="postgres;password=hunter2"): "Cannot connect to Postgres",
    }
    for address, message in addresses.items():
        with pytest.raises((InputError, RunError), match=message) as caught:
            seqmine_sql.mine("events", db=address, min_count=1)
        assert "hunter2" not in str(caught.value) and caught.value.__context__ is None
