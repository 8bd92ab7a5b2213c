"""What the first release stored still opens whole. fixtures/format_1/README.md says how it was made."""

import lzma

import duckdb
import pytest

import seqmine_sql
from seqmine_sql.cli import run
from seqmine_sql.macros.definitions import definitions
from tests.cases import FIXTURES
from tests.ways import by_macro, by_python

STORED = FIXTURES / "format_1"
ORDERS = str(STORED / "orders.csv")
TEXT = ["csv", "tsv", "json"]
COLUMNS = "label, support_count, support, n_steps, n_items, pattern"


def mined(rows):
    return [tuple(row[name] for name in COLUMNS.split(", ")) for row in rows]


@pytest.fixture(scope="module")
def answer():
    return duckdb.execute(
        f"select {COLUMNS} from read_parquet(?)", [str(STORED / "patterns.parquet")]
    ).fetchall()


@pytest.mark.parametrize(
    ("way", "form"),
    [(by_python, "spmf"), *((way, form) for way in (by_python, by_macro) for form in [*TEXT, "parquet"])],
)
def test_its_files_are_read_as_patterns(con, answer, way, form):
    assert mined(way(con, "profile", ORDERS, str(STORED / f"patterns.{form}"))) == answer


@pytest.mark.parametrize("form", [*TEXT, "spmf"])
def test_its_files_are_written_as_they_were(tmp_path, form):
    with seqmine_sql.mine(ORDERS, min_count=2) as result:
        result.write(tmp_path / f"patterns.{form}")
    assert (tmp_path / f"patterns.{form}").read_bytes() == (STORED / f"patterns.{form}").read_bytes()


def test_its_database_works_and_is_upgraded(tmp_path, answer):
    shop = tmp_path / "shop.duckdb"
    shop.write_bytes(lzma.decompress((STORED / "shop.duckdb.xz").read_bytes()))

    def check(con):
        assert con.execute("from patterns").fetchall() == con.execute("from frequent").fetchall() == answer
        assert mined(by_macro(con, "profile", "orders", "patterns")) == answer

    assert mined(seqmine_sql.profile("orders", "patterns", db=shop)) == answer
    with duckdb.connect(shop, read_only=True) as con:
        check(con)

    assert (
        run(["mine", "orders", "--db", str(shop), "--min-count", "2", "--into", "patterns", "--replace"]) == 0
    )
    assert run(["install", str(shop)]) == 0
    with duckdb.connect(shop, read_only=True) as con:
        check(con)
        names = con.execute("select function_name from duckdb_functions() where not internal").fetchall()
        assert sorted(names) == sorted([("seq_own",), *((m.name,) for m in definitions(persistent=True))])
        assert len(by_macro(con, "mine", "orders", min_count=3, null_value="=tea")) == 0
