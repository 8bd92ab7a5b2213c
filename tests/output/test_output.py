"""An answer leaves whole, as it is, and never over its input."""

import csv
import gzip
import json
import os
import subprocess
import sysconfig
from pathlib import Path

import duckdb
import pytest

from seqmine_sql import InputError, mine
from seqmine_sql.core.keywords import Options
from seqmine_sql.core.options import Opening
from seqmine_sql.input import read_patterns
from tests.io_support import FIVE_CUSTOMERS, SEQMINE, command, opened, saved, table_of

NUMBERS = [(1, 1, 10), (1, 1, 9), (1, 2, 3), (2, 1, 3)]
ODD_ITEMS = ["=1+1", 'a "b", c', " padded ", "two\nlines", "\x1b[2J", '"quoted"', "-1", "é", "nul\0"]


def test_every_way_of_fetching_gives_the_same_rows():
    with mine(NUMBERS, min_count=1) as result:
        rows = result.to_dicts()
        assert rows[-1]["pattern"] == [[9, 10], [3]]
        assert len(result) == len(rows) == 7
        assert list(result) == rows
        assert result.to_pandas().to_dict("records") == rows
        assert result.to_polars().to_dicts() == rows
        assert result.to_arrow().to_pylist() == rows


def test_repr_says_what_it_leaves_out_and_a_closed_table_says_so():
    table = table_of("select range as n from range(25)", "n desc")
    assert repr(table).split("\n")[:4] == ["<Table: 25 rows>", " n", "--", "24"]
    assert repr(table).endswith("15\n... and 15 more")
    table.close()
    assert repr(table) == "<Table: 25 rows, closed>"
    for use in (table.to_dicts, table.to_arrow, lambda: table.write("a.csv"), lambda: table.save("a")):
        with pytest.raises(InputError, match="is closed"):
            use()


def test_spmf_lines(tmp_path):
    mine(NUMBERS, min_count=1, keep="closed").write(tmp_path / "a.spmf.gz")
    assert gzip.decompress((tmp_path / "a.spmf.gz").read_bytes()) == b"3 -1 #SUP: 2\n9 10 -1 3 -1 #SUP: 1\n"
    mine([(1, 1, -1), (1, 2, -2)], min_count=1, keep="closed").write(tmp_path / "a.spmf")
    assert (tmp_path / "a.spmf").read_text().splitlines()[1:] == [
        "@ITEM=1=-2",
        "@ITEM=2=-1",
        "2 -1 1 -1 #SUP: 1",
    ]


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.csv.gz", "a.jsonl", "a.spmf", "a.parquet"])
@pytest.mark.parametrize("min_count", [1, 2])
def test_patterns_read_back(tmp_path, name, min_count):
    with mine(
        [(1, n // 2, item) for n, item in enumerate(ODD_ITEMS)], min_count=min_count, max_items=2
    ) as result:
        result.write(tmp_path / name)
        written = [(row["pattern"],) for row in result]
    assert len(written) == (9 + 9 * 8 // 2 if min_count == 1 else 0)
    with opened() as run:
        assert (
            run.engine.fetch(f"from {read_patterns(run, tmp_path / name, Options(Opening, {})).sql}")
            == written
        )


def test_a_pattern_that_is_not_json_is_cited(tmp_path):
    with opened() as run, pytest.raises(InputError, match=r"'\[1, 2\]' on line 3"):
        read_patterns(run, saved(tmp_path / "a.csv", 'pattern\n[[1]]\n"[1, 2]"\n'), Options(Opening, {}))


def test_csv_cells_do_not_become_formulas(tmp_path):
    table_of("select unnest(['=1+1', '@a', '+a', '-2+3', '-5', chr(9) || '=a', 'a=b']) as id").write(
        tmp_path / "a.csv"
    )
    with open(tmp_path / "a.csv", newline="") as file:
        assert [id for (id,) in csv.reader(file)] == [
            "id",
            "'\t=a",
            "'+a",
            "'-2+3",
            "-5",
            "'=1+1",
            "'@a",
            "a=b",
        ]


def test_the_table_format_is_aligned_whole_and_inert(capsys):
    long = "x" * 300
    table_of(
        "select unnest(['日本', 'a' || chr(27) || chr(10), chr(8238), null]) as text, 1 / 3 as share"
    ).show()
    table_of(f"select '{long}' as text").show()
    lines = capsys.readouterr().out.splitlines()
    assert lines[:6] == [
        "text        share",
        "---------  ------",
        "a\\x1b\\x0a  0.3333",
        "\\u202e     0.3333",
        "日本       0.3333",
        "           0.3333",
    ]
    assert lines[-1] == long


@pytest.mark.parametrize("form", ["table", "csv", "json"])
def test_order_holds_whatever_the_callers_settings(tmp_path, form):
    con = duckdb.connect(config={"preserve_insertion_order": False, "threads": 4})
    table_of("select range as n, -range as __ordinal from range(300000)", "__ordinal", con=con).write(
        tmp_path / "a", form
    )
    lines = (tmp_path / "a").read_text().splitlines()[-300_000:]
    assert [int(line.strip('{"n:} ')) for line in lines] == list(reversed(range(300_000)))


def test_the_input_is_never_overwritten(tmp_path):
    source = saved(tmp_path / "in.csv", FIVE_CUSTOMERS.read_bytes())
    taxonomy = saved(tmp_path / "tree.csv", "child,parent\n30,x\n")
    (tmp_path / "link.csv").symlink_to(source)
    os.link(source, tmp_path / "hard.csv")
    duckdb.connect(tmp_path / "shop.duckdb").execute(f"create view v as from '{source}'").close()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for call, target in (
        ({"source": source}, "link.csv"),
        ({"source": source}, "hard.csv"),
        ({"source": f"{tmp_path}/i*.csv"}, "in.csv"),
        ({"query": f"from read_csv('{source}')"}, "in.csv"),
        ({"source": source, "taxonomy": taxonomy}, "tree.csv"),
        ({"source": "v", "db": tmp_path / "shop.duckdb"}, "shop.duckdb"),
        ({"source": "v", "db": tmp_path / "shop.duckdb"}, "in.csv"),
    ):
        with pytest.raises(InputError, match="never overwritten"):
            mine(**call, min_count=2).write(tmp_path / target, "csv")
    with open(source) as piped:
        assert command("mine", "-", "--min-count", 2, "--output", source, stdin=piped).returncode == 2
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_replaced_file_keeps_its_link_and_its_mode(tmp_path):
    saved(tmp_path / "private.csv", "old").chmod(0o600)
    (tmp_path / "link.csv").symlink_to("private.csv")
    table_of("select 1 as n").write(tmp_path / "link.csv")
    assert (tmp_path / "private.csv").read_text() == "n\n1\n"
    assert (tmp_path / "private.csv").stat().st_mode & 0o777 == 0o600


@pytest.fixture
def shop(tmp_path):
    with duckdb.connect(tmp_path / "shop.duckdb") as con:
        con.execute(f"create schema sales; create table sales.orders as from '{FIVE_CUSTOMERS}'")
        con.execute("create view recent as from sales.orders")
    return tmp_path / "shop.duckdb"


def test_into_needs_replace_for_an_existing_table(shop):
    def into(*more):
        done = command("mine", "sales.orders", "--db", shop, "--into", 'sales."my; patterns"', *more)
        with duckdb.connect(shop) as con:
            return done.returncode, con.execute('select count(*) from sales."my; patterns"').fetchone()[0]

    assert into("--min-count", 4) == (0, 1)
    assert into("--min-count", 3) == (2, 1)
    assert into("--min-count", 3, "--replace") == (0, 3)


@pytest.mark.parametrize(
    "call", [{"source": "sales.orders"}, {"source": "recent"}, {"query": "from SALES.orders"}]
)
def test_save_never_replaces_the_source(shop, call):
    with pytest.raises(InputError, match="never overwritten"):
        mine(**call, db=shop, min_count=2).save("shop.sales.orders", replace=True)


def test_an_open_result_does_not_lock_its_database(shop):
    first, second = (mine("recent", db=shop, min_count=count) for count in (3, 4))
    first.save("a")
    second.save("b")
    with duckdb.connect(shop) as con:
        assert con.execute("select label from a").fetchall() == [(row["label"],) for row in first]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--output", "a.xlsx"], "names no format"),
        (["--output", "missing/a.csv"], "not a folder"),
        (["--into", "a"], "no database"),
        (["--into", "no.a", "--db", "shop.duckdb"], "no schema no"),
        (["--into", "recent", "--replace", "--db", "shop.duckdb"], "is a view"),
        (["--replace"], "goes with --into"),
    ],
)
def test_destinations_are_checked_before_any_work(shop, arguments, cause):
    done = command("mine", "missing.csv", "--min-count", 2, *arguments, cwd=shop.parent)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr


@pytest.mark.parametrize("source", ["csv", "spmf", "table"])
def test_show_sql_replays_in_the_stock_shell(tmp_path, shop, source):
    arguments = {
        "csv": [saved(tmp_path / "it's.csv", "id;time;item\n1;13.1.2024;a\n1;2.2.2024;b\n2;1.1.2024;a\n")],
        "spmf": [saved(tmp_path / "a.spmf", "1 2 -1 3 -1 -2\n1 -1 -2\n")],
        "table": ["recent", "--db", shop, "--threads", 1],
    }[source]
    script = command(
        "mine", *arguments, "--min-count", 1, "--show-sql", "--output", tmp_path / "out.json"
    ).stdout
    shell = Path(sysconfig.get_path("scripts"), "duckdb")
    replay = subprocess.run(
        [shell, "-bail", "-jsonlines"], input=script, capture_output=True, text=True, check=True
    )
    expected = [json.loads(line) for line in (tmp_path / "out.json").read_text().splitlines()]
    replayed = [json.loads(line) for line in replay.stdout.splitlines()[-len(expected) :]]
    assert len(expected) > 2
    assert [(row["label"], row["support_count"]) for row in replayed] == [
        (row["label"], row["support_count"]) for row in expected
    ]


@pytest.mark.parametrize("changed", ["in.csv", "tree.csv"])
@pytest.mark.parametrize("same_session", [False, True])
def test_a_script_gives_no_answer_for_changed_data(tmp_path, changed, same_session):
    saved(tmp_path / "in.csv", "id,time,item\n1,1,a\n1,2,b\n2,1,b\n2,2,a\n")
    saved(tmp_path / "tree.csv", "child,parent\na,x\nb,y\n")
    arguments = ["in.csv", "--taxonomy", "tree.csv", "--min-count", 2, "--show-sql"]
    script = command("mine", *arguments, cwd=tmp_path).stdout
    # As many rows, and the same values in each column.
    rows = {
        "in.csv": "values (1, 1, 'a'), (1, 2, 'b'), (2, 1, 'a'), (2, 2, 'b')) as t(id, time, item",
        "tree.csv": "values ('a', 'y'), ('b', 'x')) as t(child, parent",
    }
    change = f"copy (from ({rows[changed]})) to '{changed}';\n"
    shell = Path(sysconfig.get_path("scripts"), "duckdb")
    replay = subprocess.run(
        [shell, "-csv"],
        input=script * same_session + change + script,
        capture_output=True,
        text=True,
        cwd=tmp_path,
    )
    assert "The data has changed" in replay.stderr
    assert (replay.returncode, replay.stdout.count("label,support_count")) == (1, same_session)


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
def test_closed_streams(tmp_path):
    def run(redirection, *arguments):
        script = ["sh", "-c", f'exec "$@" {redirection}', "sh", *SEQMINE, *arguments]
        done = subprocess.run(script, capture_output=True, text=True, cwd=tmp_path)
        return done.returncode, done.stdout + done.stderr

    mining = ["mine", FIVE_CUSTOMERS, "--min-count", "4", "--format", "csv"]
    for arguments in (mining, [*mining[:-2], "--show-sql"], ["macros"]):
        assert run(">&-", *arguments) == (1, "Error: Standard output is closed, so nothing can be printed.\n")
    assert run("<&- >&- 2>&-", *mining, "--output", "a.csv") == (0, "")
    assert run("2>&-", *mining) == (0, (tmp_path / "a.csv").read_text())
    assert run("2>&-", "mine", "--unknown") == (2, "")
    if os.path.exists("/dev/full"):
        assert run(">/dev/full", *mining) == (1, "Error: [Errno 28] No space left on device\n")
        assert run("2>/dev/full", *mining) == (0, (tmp_path / "a.csv").read_text())


def test_a_reader_that_stops_early_is_no_error(tmp_path):
    source = saved(tmp_path / "a.spmf", " -1 ".join(map(str, range(13))) + " -1 -2\n")
    arguments = [*SEQMINE, "mine", source, "--min-count", "1"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"label")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
