"""What only the driver does with a delimited file. test_files.py has what it shares with the macros."""

import gzip

import pytest

from seqmine_sql import InputError
from seqmine_sql.errors import SkippedRowsWarning
from tests.io_support import FIVE_CUSTOMERS, command, events, saved

CLEAN = "id,time,item\n007,1,C#\n007,2,NA\n7,1,café €\n7,3,250.10\n"
ROWS = [("007", 1, "C#"), ("007", 2, "NA"), ("7", 1, "café €"), ("7", 3, "250.10")]


def test_a_title_may_have_a_stray_quote(tmp_path):
    assert events(saved(tmp_path / "a.csv", '"Orders\nof 5" disks\n' + CLEAN)) == ROWS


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
        ('Title\n\nid,time,item\n1,1,"a\nb"\n1,2\n', "line 6 of .* has 2 field"),
        (CLEAN + '8,1,"open\n9,1,a\n', "line 6 of .* quote"),
        (b"PK\x03\x04rest", "workbook"),
        ("1 -1 2 -1 -2\n", "--input-format spmf"),
    ],
)
def test_names_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        events(saved(tmp_path / "a.csv", content))


@pytest.mark.parametrize(
    ("name", "millions", "end"),
    [("a.csv", 17, "\n"), ("a.spmf", 17, "\n"), ("a.spmf.gz", 33, "")],
)
def test_a_line_past_the_limit_is_refused(tmp_path, name, millions, end):
    content = (
        (CLEAN + "8,1," if name == "a.csv" else "-2\n") + "1 " * millions * 10**6 + "-2" + end
    ).encode()
    with pytest.raises(InputError, match="longer than 32,000,000 bytes"):
        events(saved(tmp_path / name, gzip.compress(content, 1) if name.endswith(".gz") else content))


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("a.csv.gz", "id,time,item"),
        ("a.spmf.gz", "1 -1 -2"),
        ("a.jsonl.gz", '{"id": 1, "time": 1, "item": 1}'),
    ],
)
def test_a_wrong_checksum_is_refused(tmp_path, name, line):
    packed = bytearray(gzip.compress(f"{line}\n".encode() * 100_000))
    packed[-6] ^= 1
    with pytest.raises(InputError, match="CRC check failed"):
        events(saved(tmp_path / name, bytes(packed)))


def test_empty_cells_are_counted(tmp_path):
    with pytest.warns(SkippedRowsWarning) as caught:
        rows = events(saved(tmp_path / "a.csv", 'id,time,item\n,1,a\n1,,a\n2, ,a\n3,1,""\n,,\n'))
    assert [str(warning.message).partition(":")[0] for warning in caught] == [
        "1 row has no id",
        "2 rows have no time",
        "1 row has no item",
    ]
    assert rows == [("1", None, "a"), ("2", None, "a"), ("3", 1, None), (None, 1, "a")]


def test_a_glob_may_mix_gzipped_files_with_others(tmp_path):
    saved(tmp_path / "1.csv", "id,time,item\n1,1,a\n")
    saved(tmp_path / "2.csv.gz", gzip.compress(b"Title\nItem;ID;Time;note\nb;2;5;x\n"))
    assert events(f"{tmp_path}/*.csv*") == [("1", 1, "a"), ("2", 5, "b")]


def test_a_path_stays_text(tmp_path):
    folder = tmp_path / "id=9" / "it's {{ x }}; --"
    folder.mkdir(parents=True)
    saved(folder / "a1.CSV", "id,time,item\n1,1,other\n")
    assert events(str(saved(folder / "a[1].CSV", CLEAN))) == ROWS


def test_standard_input_gives_what_the_file_does():
    piped = command("mine", "-", "--min-count", 2, input=FIVE_CUSTOMERS.read_text())
    assert "(30) -> (40, 70)" in piped.stdout
    assert piped.stdout == command("mine", FIVE_CUSTOMERS, "--min-count", 2).stdout
