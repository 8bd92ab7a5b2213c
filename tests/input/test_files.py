"""A file as people save it gives the clean file's answer, or names the cause: in Python and in SQL alike."""

import csv
import gzip
import io
import json
import random
from datetime import UTC, date, datetime

import duckdb
import pyarrow
import pyarrow.parquet
import pytest

from seqmine_sql import InputError, install_macros
from tests import ways
from tests.io_support import saved

CLEAN = "id,time,item\n007,1,C#\n007,2,NA\n7,1,café €\n7,3,250.10\n"
ANSWER = {"(C#) -> (NA)", "(café €) -> (250.10)"}
QUOTED = "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines())
LONG = CLEAN + "8,1,a\n" * 40_000
DICTS = list(csv.DictReader(io.StringIO(CLEAN)))
BIG = 2**53


def lines(*objects):
    return "".join((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in objects)


def parquet(**columns):
    out = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table({"id": [1], "time": [1], "item": ["a"]} | columns), out)
    return out.getvalue()


def two_parquets(column, first, second):
    return {
        "1.parquet": parquet(**{column: first}),
        "2.parquet": parquet(**{"time": [2], "item": ["b"], column: second}),
    }


def without_item():
    out = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table({"id": [1], "time": [1], "sku": [{"item": "a"}]}), out)
    return out.getvalue()


NEW_YEAR = datetime(2024, 1, 1)
NANOSECOND_LATER = pyarrow.array([1_704_067_200 * 10**9 + 1], "timestamp[ns]")

# Each case is a CSV file's content, or the files of a folder.
SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("NA\n", "NA\r\n"),
    "a lone cr among crlf": CLEAN.replace("\n", "\r\n").replace("NA\r\n", "NA\r"),
    "no last line end": CLEAN.rstrip(),
    "quoted": QUOTED,
    "quoted, with a bom and semicolons": "\ufeff" + QUOTED.replace(",", ";"),
    "quoted, with mixed line ends": QUOTED.replace('NA"\n', 'NA"\r\n'),
    "empty rows": CLEAN.replace("NA\n", "NA\n\n,,\n") + "\n",
    "rows of spaces": CLEAN.replace("NA\n", "NA\n   \n,\n"),
    "empty first line": "\n" + CLEAN,
    "title": "Orders, by id, 2024\n\n" + CLEAN,
    "title wider than the header": "a,b,c,d,e\n" + CLEAN,
    "padded title": "Orders,,\n,,\n" + CLEAN,
    "quoted title": '"Orders, of\n5"" disks"\n' + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";").replace("\n", "\r\n"),
    "header case and spaces": CLEAN.replace("id,time,item", " ID ,Time, ITEM\u00a0"),
    "header of two lines": '"row\nnumber",' + CLEAN.replace("\n", "\nx,")[:-2],
    "spaces after commas": CLEAN.replace(",", ", "),
    "spaces before quotes": QUOTED.replace(",", ", "),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separator in the header": CLEAN.replace("item\n", "item,\n"),
    "trailing separator in a row": CLEAN.replace("NA\n", "NA,\n"),
    "other columns": "".join(f',x,x,item_1,"a, item",b;item,{line}\n' for line in CLEAN.splitlines()),
    "many columns": "".join("x," * 300 + f"{line}\n" for line in CLEAN.splitlines()),
    "many quoted columns": "".join(
        '"x";' * 30 + f"{line}\n" for line in QUOTED.replace(",", ";").split("\n")[:-1]
    ),
    "another delimiter before a quote": "".join(f'{line},"x;"\n' for line in CLEAN.splitlines()),
    "line ends in a cell": "note," + CLEAN.replace("\n", '\r\n"two\nlines\r",')[:-13],
    "gzip": {"a.csv.gz": gzip.compress(CLEAN.encode())},
    "glob of layouts": {
        "1.csv": "id,time,item\n007,1,C#\n007,2,NA\n",
        "2.csv": 'Title\nnote;Item;ID;Time\n5" disk;café €;7;1\nx;250.10;7;3\n',
        "3.csv": "id,time,item\n",
    },
    "json lines": {"a.jsonl": lines(*DICTS)},
    "json array": {"a.json": json.dumps(DICTS, indent=1)},
    "json keys in any case": {"a.jsonl": lines(*DICTS).replace("item", "Item", 1)},
    "json glob": {"1.jsonl": lines(*DICTS[:2]), "2.jsonl": lines(*DICTS[2:]).replace("item", "Item")},
}
ANSWERS = {name: (files, ANSWER) for name, files in SAME.items()} | {
    "commas within semicolons": ("id;time;item\n1;1;a,b,c,d,e\n", {'("a,b,c,d,e")'}),
    "another delimiter before a quote, early in a long file": (
        'id,time,item,note\n1,1,a,"x;"\n' + f"1,1,a,{'x' * 99}\n" * 30_000,
        {"(a)"},
    ),
    "Total among the ids": ("id,time,item\nTotal,1,a\nTotal,2,b\n", {"(a) -> (b)"}),
    "json times": (
        {
            "a.jsonl": lines(
                '{"id": 1, "time": 1700000000.123456790, "item": "b"}',
                '{"id": 1, "time": 1700000000.123456789, "item": "a"}',
            )
        },
        {"(a) -> (b)"},
    ),
    "json ids": (
        {
            "a.jsonl": lines(
                '{"id": 0.10000000000000000001, "time": 1, "item": "a"}',
                '{"id": 0.10000000000000000002, "time": 2, "item": "b"}',
                '{"id": 0.100000000000000000020, "time": 3, "item": "1.50 \\"2.0\\""}',
            )
        },
        {"(a)", '(b) -> ("1.50 ""2.0""")'},
    ),
    "json items": (
        {"a.jsonl": lines('{"id": 1, "time": 1, "item": 1.00000000000000000001}')},
        {"(1.00000000000000000001)"},
    ),
    "json whole numbers beside floats": (
        {
            "1.jsonl": lines(
                {"id": BIG, "time": 1, "item": "a"},
                {"id": BIG + 1, "time": 2, "item": "b"},
                {"id": 1, "time": 1, "item": "c"},
            ),
            "2.jsonl": lines({"id": 1.0, "time": 2, "item": "d"}),
        },
        {"(a)", "(b)", "(c) -> (d)"},
    ),
    "json numbers beside text": (
        {"a.jsonl": lines(*({"id": id, "time": n, "item": n} for n, id in enumerate([1, 1.0, "1", "01"])))},
        {"(0) -> (1) -> (2)", "(3)"},
    ),
    "parquet widths": (two_parquets("id", pyarrow.array([1], "uint8"), [1]), {"(a) -> (b)"}),
    "parquet small ids beside floats": (two_parquets("id", [1], [1.0]), {"(a) -> (b)"}),
    "parquet dates": (two_parquets("time", [date(2024, 1, 1)], [NEW_YEAR.replace(hour=1)]), {"(a) -> (b)"}),
    "parquet nanoseconds": (two_parquets("time", [NEW_YEAR], NANOSECOND_LATER), {"(a) -> (b)"}),
    "parquet other columns": (two_parquets("note", [{"item": [1]}], ["x"]), {"(a) -> (b)"}),
    "parquet in a folder named like a column": ({"item=z/a.parquet": parquet()}, {"(a)"}),
}

FAULTS = {
    "extra field": (CLEAN + "8,2,a,b\n9,1,a\n", "field.*8,2,a,b"),
    "late extra field": (LONG + "8,2,a,b\n", "field"),
    "late field after empty ones": (LONG + "8,2,a" + "," * 20 + "b\n", "field"),
    "missing field": (CLEAN + "8,2\n", "field.*8,2"),
    "late missing field": (LONG + "8,2\n", "field.*8,2"),
    "open quote": (CLEAN + '8,1,"open\n9,1,a\n', "quote"),
    "open quote in a first cell": (CLEAN + '"8,1,a\n9,1,a\n', "quote"),
    "two open quotes": (CLEAN + '8,1,"a\n9,1,"b\n', "quote"),
    "late open quote": (LONG + '8,1,"open\n9,1,a\n', "quote"),
    "text after a quote": (CLEAN + '8,1,"a"b\n', "quote"),
    "open quote in one of many files": (
        {f"{n}.csv": CLEAN + '8,1,"open\n9,1,a\n' * (n == 30) for n in range(40)},
        r"30\.csv has a quote",
    ),
    "totals": (CLEAN + "Total,,\n\n", r"last row of .*a\.csv, 'Total', is a totals row"),
    "totals, in a name like a URL": ({"a.csv?v=1": CLEAN + "Total,,\n"}, "totals row"),
    "totals in each file": ({"1.csv": CLEAN + "SUM,7,\n", "2.csv": CLEAN + "SUM,7,\n"}, "totals row"),
    "empty": ("", "is empty"),
    "empty json": ({"a.jsonl": ""}, "is empty"),
    "other names": ("customer;day;item\n1;2;3\n", r"no column '?id.*customer, day, item"),
    "a column twice": ('\ufeffItem;id;time;"item"\n1;2;3;4\n', "two columns named 'item'"),
    "a column twice in a later file": (
        {"1.csv": CLEAN, "2.csv": "id,time,item, ITEM\n1,2,3,4\n"},
        r"2\.csv has two columns named 'item'",
    ),
    "a file without a column": ({"1.csv": CLEAN, "2.csv": "id,time\n1,1\n"}, r"no column 'item' in .*2\.csv"),
    "cell of many lines past the limit": (
        CLEAN + '8,1,"' + ("x" * 999 + "\n") * 33_000 + '"\n',
        "longer than",
    ),
    "last line past the limit": (CLEAN + "8,1," + "x" * 33_000_000, "longer than"),
    "latin-1": (LONG.encode() + b"8,2,\xe9\n", "(?i)utf-8"),
    "cut gzip": ({"a.csv.gz": gzip.compress(LONG.encode())[:-30]}, "(?i)end of gzip|ended before"),
    "cut json gzip": (
        {"a.jsonl.gz": gzip.compress(lines(*DICTS * 5000).encode())[:-8]},
        "(?i)end of gzip|ended before",
    ),
    "json key twice": (
        {"a.jsonl": '{"id": 1, "time": 1, "item": "a", "item": "b"}'},
        "two columns named 'item'|duplicate key \"item\"",
    ),
    "json file without a key": (
        {"1.jsonl": lines(*DICTS), "2.jsonl": lines({"id": "1", "time": "1"})},
        r"no column 'item' in .*2\.jsonl",
    ),
    "parquet large ids beside floats": (
        two_parquets("id", [BIG + 1], [1.0]),
        r"'id' is BIGINT in .*1\.parquet, but DOUBLE in .*2\.parquet",
    ),
    "parquet numbers beside text": (two_parquets("id", [1.0], ["1"]), "DOUBLE in .* but VARCHAR"),
    "parquet floats of two widths": (two_parquets("id", pyarrow.array([0.1], "float32"), [0.1]), "FLOAT"),
    "parquet zones": (two_parquets("time", [NEW_YEAR], [NEW_YEAR.replace(tzinfo=UTC)]), "WITH TIME ZONE"),
    "parquet lists": (two_parquets("item", [[BIG + 1]], [[1.0]]), r"BIGINT\[\] in .* but DOUBLE\[\]"),
    "parquet file without a column": (
        {"1.parquet": parquet(), "2.parquet": without_item()},
        r"no column 'item' in .*2\.parquet. Its columns are: id, time, sku",
    ),
}


@pytest.fixture(params=["python", "macro"])
def way(request):
    return ways.by_python if request.param == "python" else ways.by_macro


@pytest.fixture
def mined(way, con):
    def labels(source, **options):
        return {row["label"] for row in way(con, "mine", str(source), min_count=1, keep="maximal", **options)}

    return labels


def written(folder, files):
    """The path of the one file, or else a glob."""
    files = files if isinstance(files, dict) else {"a.csv": files}
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        saved(path, content)
    return path if len(files) == 1 else folder / f"*{path.suffix}"


def refused(cause):
    return pytest.raises((InputError, duckdb.Error), match=cause)


@pytest.mark.parametrize("name", ANSWERS)
def test_gives_the_answer(mined, tmp_path, name):
    files, answer = ANSWERS[name]
    assert mined(written(tmp_path, files)) == answer


@pytest.mark.parametrize("name", FAULTS)
def test_names_the_cause(mined, tmp_path, name):
    files, cause = FAULTS[name]
    with refused(cause):
        mined(written(tmp_path, files))


@pytest.mark.parametrize(
    ("log", "kind"), [("_delta_log/00.json", "a Delta"), ("metadata/v1.metadata.json", "an Iceberg")]
)
@pytest.mark.parametrize(
    ("inside", "source"),
    [
        (".", "./sales"),
        (".", "sales/**/*.parquet"),
        (".", "**/*.parquet"),
        (".", "sales/data/day=1/a.parquet"),
        ("sales/data", "day=1/a.parquet"),
    ],
)
def test_a_lakes_table_is_refused(mined, tmp_path, monkeypatch, log, kind, inside, source):
    written(tmp_path, {"sales/data/day=1/a.parquet": parquet(), f"sales/{log}": "{}"})
    monkeypatch.chdir(tmp_path / inside)
    with refused(f"is {kind} table"):
        mined(source)


def test_files_beside_a_lakes_table_are_read(mined, tmp_path):
    written(tmp_path, {"plain/a.parquet": parquet(), "sales/_delta_log/00.json": "{}"})
    assert mined(tmp_path / "*" / "a.parquet") == {"(a)"}


def test_a_connection_that_may_read_one_folder(way, tmp_path):
    path = written(tmp_path, {"a.parquet": parquet()})
    with duckdb.connect() as con:
        install_macros(con)
        con.execute(f"set allowed_directories = ['{tmp_path}']; set enable_external_access = false")
        assert [row["label"] for row in way(con, "mine", str(path), min_count=1)] == ["(a)"]


def test_a_taxonomy_may_end_in_a_node_named_total(mined, tmp_path):
    taxonomy = saved(tmp_path / "taxonomy.csv", "Kinds\nchild;parent\na;Total\nTotal;all\n")
    found = mined(written(tmp_path, "id,time,item\n1,1,a\n"), taxonomy=str(taxonomy))
    assert found == {"(a)"}


def test_a_dimension_table_may_end_in_an_item_named_total(way, con, tmp_path):
    taxonomy = saved(tmp_path / "products.csv", "product,kind,aisle\nFage,yogurt,dairy\nTotal,yogurt,dairy\n")
    source = written(tmp_path, "id,time,item\n1,1,Fage\n2,1,Total\n")
    options = {"taxonomy": str(taxonomy), "taxonomy_levels": ["product", "kind", "aisle"]}
    found = way(con, "mine", str(source), min_count=2, **options)
    assert [row["label"] for row in found] == ["(dairy)", "(dairy/yogurt)"]


def test_whatever_the_csv_module_writes_reads_back(way, con, tmp_path):
    chance = random.Random(3)
    for _ in range(12 if way is ways.by_python else 5):
        items = [f"<{''.join(chance.choices('a,;|\t"\'\n #é\\', k=chance.randint(0, 5)))}>" for _ in range(8)]
        out, ending = io.StringIO(), chance.choice(["\n", "\r\n"])
        writer = csv.writer(out, delimiter=chance.choice(",;|\t"), lineterminator=ending)
        writer.writerows([("id", "time", "item"), *((item, 1, item) for item in items)])
        path = written(tmp_path, out.getvalue() + chance.choice(["", f"  {ending}"]))
        found = way(con, "mine", str(path), min_count=1)
        assert sorted(row["pattern"] for row in found) == [[[item]] for item in sorted(set(items))]
