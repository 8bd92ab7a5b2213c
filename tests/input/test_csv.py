"""A delimited file as people save it gives the clean file's rows, or a message that names the cause."""

import csv
import gzip
import io
import random

import pytest

from seqmine_sql import InputError
from seqmine_sql.errors import SkippedRowsWarning
from tests.io_support import FIVE_CUSTOMERS, command, events, saved

CLEAN = "id,time,item\n007,1,C#\n007,2,NA\n7,1,café €\n7,3,250.10\n"
ROWS = [("007", 1, "C#"), ("007", 2, "NA"), ("7", 1, "café €"), ("7", 3, "250.10")]

SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("NA\n", "NA\r\n"),
    "no last line end": CLEAN.rstrip(),
    "quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "empty rows": CLEAN.replace("NA\n", "NA\n\n,,\n") + "\n",
    "rows of spaces": CLEAN.replace("NA\n", "NA\n   \n,\n"),
    "title": "Orders, by id, 2024\n\n" + CLEAN,
    "padded title": "Orders,,\n,,\n" + CLEAN,
    "title with a quote": '"Orders\nof 5" disks\n' + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";").replace("\n", "\r\n"),
    "header case and spaces": CLEAN.replace("id,time,item", " ID ,Time, ITEM\u00a0"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separator in the header": CLEAN.replace("item\n", "item,\n"),
    "other columns": "".join(f",x,x,{line}\n" for line in CLEAN.splitlines()),
}


@pytest.mark.parametrize("name", SAME)
def test_gives_the_clean_files_rows(tmp_path, name):
    assert events(saved(tmp_path / "a.csv", SAME[name])) == ROWS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be"])
def test_other_encodings_are_refused_until_named(tmp_path, encoding):
    path = saved(tmp_path / "a.csv", CLEAN.encode(encoding))
    with pytest.raises(InputError, match=r"not UTF-8.*--encoding"):
        events(path)
    assert events(path, encoding=encoding) == ROWS


LONG = CLEAN + "8,1,a\n" * 40_000


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(LONG + "8,2,a,b\n", r"line 40006 of .* has 4 field.*'8,2,a,b'", id="late extra field"),
        pytest.param(LONG.encode() + b"8,2,\xe9\n", "not UTF-8: line 40006", id="late latin-1"),
        pytest.param(LONG + "8,soon,a\n", "'soon' on line 40006", id="late text in times"),
        pytest.param(gzip.compress(LONG.encode())[:-30], "Cannot read", id="cut gzip"),
        ('Title\n\nid,time,item\n1,1,"a\nb"\n1,2\n', "line 6 of .* has 2 field"),
        (CLEAN + '8,1,"open\n9,1,a\n', "line 6 of .* quote"),
        ("", "is empty"),
        ("customer;day;item\n1;2;3\n", r"no column 'id' \(id_col\).*customer, day, item"),
        ("id,time,item,Item\n1,2,3,4\n", "two columns named 'item'"),
        (b"PK\x03\x04rest", "workbook"),
        ("1 -1 2 -1 -2\n", "--input-format spmf"),
    ],
)
def test_names_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        events(saved(tmp_path / "a.csv", content))


@pytest.mark.parametrize(
    ("name", "millions", "end"),
    [("a.csv", 17, "\n"), ("a.spmf", 17, "\n"), ("a.csv", 33, ""), ("a.spmf.gz", 33, "")],
)
def test_a_line_past_the_limit_is_refused(tmp_path, name, millions, end):
    content = (
        (CLEAN + "8,1," if name == "a.csv" else "-2\n") + "1 " * millions * 10**6 + "-2" + end
    ).encode()
    with pytest.raises(InputError, match="longer than 32,000,000 bytes"):
        events(saved(tmp_path / name, gzip.compress(content, 1) if name.endswith(".gz") else content))


def test_an_unclosed_quote_in_one_of_many_files_loses_no_rows(tmp_path):
    for number in range(20):
        saved(tmp_path / f"{number}.csv", CLEAN + '8,1,"open\n9,1,a\n' * (number == 7))
    with pytest.raises(InputError, match=r"line 6 of .*7\.csv has a quote"):
        events(f"{tmp_path}/*.csv", threads=1)


def test_empty_cells_are_counted(tmp_path):
    with pytest.warns(SkippedRowsWarning) as caught:
        rows = events(saved(tmp_path / "a.csv", 'id,time,item\n,1,a\n1,,a\n2, ,a\n3,1,""\n,,\n'))
    assert [str(warning.message).partition(":")[0] for warning in caught] == [
        "1 row has no id",
        "2 rows have no time",
        "1 row has no item",
    ]
    assert rows == [("1", None, "a"), ("2", None, "a"), ("3", 1, None), (None, 1, "a")]


def test_each_file_of_a_glob_has_its_own_layout(tmp_path):
    saved(tmp_path / "1.csv", "id,time,item\n1,1,a\n")
    saved(tmp_path / "2.csv.gz", gzip.compress(b"Title\nItem;ID;Time;note\nb;2;5;x\n"))
    assert events(f"{tmp_path}/*.csv*") == [("1", 1, "a"), ("2", 5, "b")]
    saved(tmp_path / "3.csv", "id,time\n1,1\n")
    with pytest.raises(InputError, match=r"no column 'item' in .*3\.csv"):
        events(f"{tmp_path}/*.csv*")


def test_a_path_stays_text(tmp_path):
    folder = tmp_path / "id=9" / "it's {{ x }}; --"
    folder.mkdir(parents=True)
    saved(folder / "a1.CSV", "id,time,item\n1,1,other\n")
    assert events(str(saved(folder / "a[1].CSV", CLEAN))) == ROWS


def test_standard_input_gives_what_the_file_does():
    piped = command("mine", "-", "--min-count", 2, input=FIVE_CUSTOMERS.read_text())
    assert "(30) -> (40, 70)" in piped.stdout
    assert piped.stdout == command("mine", FIVE_CUSTOMERS, "--min-count", 2).stdout


def test_whatever_the_csv_module_writes_reads_back(tmp_path):
    chance = random.Random(3)
    for _ in range(30):
        texts = ["".join(chance.choices("a,;|\t\"'\n #é\\", k=chance.randint(0, 5))) for _ in range(8)]
        rows = sorted(
            (f"i{a}d", n, f"<{b}>") for n, (a, b) in enumerate(zip(texts, texts[::-1], strict=True))
        )
        out = io.StringIO()
        ending = chance.choice(["\n", "\r\n"])
        writer = csv.writer(out, delimiter=chance.choice(",;|\t"), lineterminator=ending)
        writer.writerows([("id", "time", "item"), *rows])
        content = out.getvalue() + chance.choice(["", f"  {ending}"])
        assert events(saved(tmp_path / "a.csv", content)) == rows
