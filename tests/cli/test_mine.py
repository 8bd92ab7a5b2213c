"""`seqmine mine`: each flag reaches the library."""

import json
import os
import subprocess

import pytest

import seqmine_sql
from seqmine_sql.cli import run
from tests.cases import FIXTURES
from tests.io_support import FIVE_CUSTOMERS, SEQMINE, command

BOOKS, TAXONOMY = str(FIXTURES / "books.csv"), str(FIXTURES / "books_taxonomy.csv")


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--top-k 3", {"top_k": 3}),
        ("--keep closed", {"keep": "closed"}),
        ("--algorithm dynamic-some --stride 3", {"algorithm": "dynamic-some", "stride": 3}),
        ("--min-gap 1 --max-gap 29", {"min_gap": 1, "max_gap": 29}),
        ("--window-size 7 --max-span 20", {"window_size": 7, "max_span": 20}),
        ("--adjacent", {"adjacent": True}),
        ("--min-steps 2 --max-steps 2 --max-items 2", {"min_steps": 2, "max_steps": 2, "max_items": 2}),
        (
            "--starts-with Ringworld --ends-with Foundation",
            {"starts_with": "Ringworld", "ends_with": "Foundation"},
        ),
        ("--contains Ringworld --contains Foundation", {"contains": ["Ringworld", "Foundation"]}),
        ("--taxonomy T --min-interest 1.1", {"taxonomy": TAXONOMY, "min_interest": 1.1}),
        (
            "--taxonomy T --taxonomy-levels child --taxonomy-levels parent",
            {"taxonomy": TAXONOMY, "taxonomy_levels": ["child", "parent"]},
        ),
    ],
)
def test_flags(tmp_path, flags, options):
    flags = [TAXONOMY if word == "T" else word for word in flags.split()]
    assert run(["mine", BOOKS, "--min-support", "50%", "-o", str(tmp_path / "out.json"), *flags]) == 0
    written = [json.loads(line) for line in (tmp_path / "out.json").read_text().splitlines()]
    assert written == seqmine_sql.mine(BOOKS, min_count=1, **options).to_dicts()
    assert written != seqmine_sql.mine(BOOKS, min_count=1).to_dicts()


def test_exit_codes():
    none = command("mine", FIVE_CUSTOMERS, "--min-count", "9")
    assert (none.returncode, none.stderr) == (0, "0 patterns in at least 9 of 5 sequences\n")
    too_many = command("mine", FIVE_CUSTOMERS, "--min-count", "1", "--max-patterns", "9")
    assert (too_many.returncode, too_many.stdout, "max_patterns" in too_many.stderr) == (1, "", True)
    assert command("mine", FIVE_CUSTOMERS).returncode == 2


def test_help_shows_examples():
    assert "seqmine mine orders.csv" in command("mine", "--help").stdout


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_progress_is_for_terminals():
    watching, terminal = os.openpty()
    subprocess.run(
        [*SEQMINE, "mine", FIVE_CUSTOMERS, "--min-count", "2"], stdout=subprocess.PIPE, stderr=terminal
    )
    shown = os.read(watching, 4096).decode()
    os.close(watching)
    os.close(terminal)
    assert "pass 2: 22 candidates, 4 large" in shown


@pytest.mark.parametrize(
    ("call", "label", "count", "support"),
    [
        ("na_id.csv --null-value NA", "(cart)", 2, 1),
        ("na_id.csv --null-value=", "(home) -> (cart)", 2, 2 / 3),
        ("na_id.csv --null-value NA --null-value u2 --min-count 1", "(home) -> (cart)", 1, 1),
        ("order_and_position.csv --time-col order_no --time-col position", "(tea) -> (milk) -> (cake)", 2, 1),
    ],
)
def test_flags_of_the_reader(capfd, monkeypatch, call, label, count, support):
    monkeypatch.chdir(FIXTURES / "input")
    threshold = [] if "--min-count" in call else ["--min-count", "2"]
    assert run(["mine", *call.split(), *threshold, "--keep", "maximal", "--format", "json"]) == 0
    (row,) = map(json.loads, capfd.readouterr().out.splitlines())
    assert (row["label"], row["support_count"], row["support"]) == (label, count, support)


@pytest.mark.parametrize(
    ("call", "flag"),
    [
        ("mine --min-count 2 --item-col action --item-col page", "--item-col"),
        ("mine --min-count 2 -o a.csv --output=b.csv", "--output"),
        ("rules --min-count 2 --min-count 2", "--min-count"),
        ("ts symbols --value-col action --value-col page", "--value-col"),
    ],
)
def test_a_flag_of_one_value_is_refused_twice(capfd, monkeypatch, tmp_path, call, flag):
    monkeypatch.chdir(tmp_path)
    assert run([*call.split(), str(FIXTURES / "input" / "two_item_cols.csv")]) == 2
    shown = capfd.readouterr()
    assert shown.out == ""
    assert f"{flag} takes one value, but is given 2 times" in shown.err
