"""The real duckdb program, with the committed script and with the commands that install it."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import duckdb
import pytest

import seqmine_sql
from seqmine_sql.macros.definitions import definitions, macro_script
from seqmine_sql.runtime.macros import SIGNATURE
from tests import oracle
from tests.cases import FIXTURES, answer_of, random_case
from tests.io_support import command
from tests.ways import as_sql, store

SCRIPT = Path(__file__).parents[2] / "sql" / "seqmine.sql"
DUCKDB = shutil.which("duckdb", path=sysconfig.get_path("scripts"))
MAXIMAL = "select label from seq_mine('{}', min_support := 0.25, keep := 'maximal');"
PAPER = ["(30) -> (90)", '"(30) -> (40, 70)"']


def shell(*arguments, script=""):
    done = subprocess.run(
        [DUCKDB, "-bail", *map(str, arguments)], input=script, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@pytest.fixture
def shop(tmp_path):
    with duckdb.connect(tmp_path / "shop.duckdb") as con:
        con.execute(f"create table orders as from '{FIXTURES}/five_customers.csv'")
    return tmp_path / "shop.duckdb"


def test_the_committed_script_is_fresh():
    fresh = SCRIPT.read_text(encoding="utf-8") == macro_script() == command("macros").stdout
    assert fresh, "Run: seqmine macros > sql/seqmine.sql"


def test_duckdb_1_4_defines_no_macro():
    """Its shell goes on after an error, and reading the macros would take all the memory there is."""
    if not (old := shutil.which("duckdb-1.4")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs DuckDB 1.4 on the PATH, as duckdb-1.4")
    count = "select count(*) from duckdb_functions() where not internal"
    capped = ["bash", "-c", 'ulimit -v 4000000 && exec "$@"', "bash", old]
    done = subprocess.run(
        [*capped, "-init", SCRIPT, "-csv", "-noheader", "-c", count],
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert "These macros need DuckDB 2 or later, not v1.4" in done.stderr
    assert "Memory" not in done.stderr
    assert done.stdout == "0\n"


def test_the_script_alone_on_a_read_only_database(shop):
    before = shop.read_bytes()
    script = f".read {SCRIPT}\n" + MAXIMAL.format("orders")
    assert shell("-readonly", "-csv", "-noheader", shop, script=script) == PAPER
    assert shop.read_bytes() == before


def test_random_cases_in_the_shell(tmp_path):
    cases = [random_case(500 + seed, top_k=False) for seed in range(8)]
    calls = []
    with duckdb.connect(tmp_path / "cases.duckdb") as con:
        for n, (rows, options) in enumerate(cases):
            if "taxonomy" in options:
                options = options | {"taxonomy": store(con, f"edges{n}", options["taxonomy"], "child parent")}
            named = ", ".join(f"{name} := {as_sql(value)}" for name, value in options.items())
            calls.append(
                "select to_json(coalesce(list([pattern::json, support_count::json]), [])) "
                f"from seq_mine('{store(con, f'events{n}', rows)}', {named});"
            )
    lines = shell("-init", SCRIPT, "-list", "-noheader", tmp_path / "cases.duckdb", script="\n".join(calls))
    assert [answer_of(json.loads(line)) for line in lines] == [
        oracle.mine(rows, **options) for rows, options in cases
    ]


def test_seqmine_shell_stores_nothing(shop):
    done = command("shell", shop, "-csv", "-noheader", "-c", MAXIMAL.format("orders"))
    assert done.stdout.splitlines() == PAPER
    assert shell("-csv", "-noheader", shop, "select count(*) from duckdb_functions() where not internal") == [
        "0"
    ]


def test_installed_macros_work_from_an_attached_database(shop, tmp_path):
    assert command("install", tmp_path / "library.duckdb").returncode == 0
    script = f"attach '{tmp_path}/library.duckdb' as lib (read_only); attach '{shop}' as shop (read_only);"
    script += MAXIMAL.format("shop.orders").replace("seq_mine", "lib.seq_mine")
    assert shell("-csv", "-noheader", script=script) == PAPER


def test_install_replaces_its_own_macros_only(shop):
    with duckdb.connect(shop) as con:
        con.execute("create macro seq_own() as 1; create macro seq_retired() as table select 1")
        con.execute(f"comment on macro table seq_retired is '{SIGNATURE}An older one.'")
        con.execute("create macro seq_help() as table select 'mine'")
    refused = command("install", shop)
    assert (refused.returncode, "seq_help" in refused.stderr) == (2, True)

    shell(shop, "drop macro table seq_help")
    assert command("install", shop).returncode == 0
    names = shell(
        "-csv", "-noheader", shop, "select function_name from duckdb_functions() where not internal"
    )
    assert sorted(names) == sorted(["seq_own", *(macro.name for macro in definitions(persistent=True))])
    assert shell("-csv", "-noheader", shop, MAXIMAL.format("orders")) == PAPER


def test_the_persistent_script(shop):
    shell(shop, script=command("macros", "--persistent").stdout)
    assert shell("-csv", "-noheader", "-readonly", shop, MAXIMAL.format("orders")) == PAPER


def test_install_leaves_other_files_alone(tmp_path):
    (tmp_path / "orders.csv").write_text("id,time,item\n")
    assert command("install", tmp_path / "orders.csv").returncode == 2
    assert (tmp_path / "orders.csv").read_text() == "id,time,item\n"


def test_every_macro_has_a_comment_and_a_line_of_help():
    with duckdb.connect() as con:
        seqmine_sql.install_macros(con)
        seqmine_sql.install_macros(con)
        comments = dict(
            con.execute(
                "select function_name, comment from duckdb_functions() "
                "where not internal and function_name ~ '^(seq|ts)_'"
            ).fetchall()
        )
        listed = con.execute("from seq_help()").fetchall()
    assert (
        set(comments)
        == {name for name, _, _ in listed}
        == set(re.findall(r"temp macro ([a-z]\w+)", macro_script()))
    )
    for name, summary, example in listed:
        assert f"{name}(" in example
        assert summary in comments[name]
