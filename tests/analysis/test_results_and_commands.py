"""The analyses as methods of a Result, and on the command line."""

import json

import duckdb
import pyarrow.csv
import pytest

import seqmine_sql
from seqmine_sql.cli import run
from tests.cases import FIXTURES

CLICKS = str(FIXTURES / "clicks.csv")
PATTERN = [["product"], ["cart"]]
EDGES = {"child": ["cart", "checkout"], "parent": ["buying", "buying"]}


@pytest.mark.parametrize(
    ("streamed", "mining"), [(False, {"min_count": 3, "keep": "closed"}), (True, {"top_k": 9})]
)
def test_methods_reuse_the_source_and_options(streamed, mining):
    counting = {"max_gap": "30m", "taxonomy": EDGES}
    streams = {"source": pyarrow.csv.open_csv(CLICKS), "taxonomy": pyarrow.table(EDGES).to_reader()}
    result = seqmine_sql.mine(**{"source": CLICKS, **counting, **mining, **(streams if streamed else {})})
    pairs = [
        (result.match(PATTERN), seqmine_sql.match(CLICKS, PATTERN, **counting)),
        (result.match_all(), seqmine_sql.match_all(CLICKS, result, **counting)),
        (result.profile(), seqmine_sql.profile(CLICKS, result, **counting)),
        (result.profile([PATTERN]), seqmine_sql.profile(CLICKS, [PATTERN], **counting)),
        (result.rules(0.6), seqmine_sql.rules(CLICKS, min_confidence=0.6, **counting, **mining)),
        (result.compare("plan"), seqmine_sql.compare(CLICKS, "plan", **counting, **mining)),
    ]
    for method, function in pairs:
        assert method.to_dicts() == function.to_dicts() != []
    assert [row["id"] for row in pairs[0][0]] == ["ann", "bob", "eli"]  # cat took a night
    assert len(pairs[1][0]) == sum(row["support_count"] for row in result)


def test_answers_outlive_their_result_and_leave_nothing_behind():
    con = duckdb.connect()
    with seqmine_sql.mine(CLICKS, con=con, min_count=3) as result:
        first, second = result.match(PATTERN), result.rules()
        with pytest.raises(seqmine_sql.InputError, match="tier"):
            result.compare("tier")
        first.close()
        assert len(result.profile().to_dicts()) == len(result)
    assert second.to_dicts()
    with pytest.raises(seqmine_sql.InputError, match="closed"):
        result.rules()
    second.close()
    assert con.sql("select table_name from duckdb_tables()").fetchall() == []
    assert len(seqmine_sql.mine(CLICKS, min_count=3).match(PATTERN).to_dicts()) == 4


def test_repr_has_the_summary_and_the_first_rows():
    with seqmine_sql.mine(CLICKS, min_count=6) as result:
        assert repr(result).startswith("<Result: 1 pattern in at least 6 of 6 sequences>\n")
        assert "(search)" in repr(result)
    assert repr(result) == "<Result: 1 pattern in at least 6 of 6 sequences, closed>"


@pytest.fixture
def command(capfd):
    def rows(*arguments):
        assert run([*map(str, arguments), "--format", "json"]) == 0
        return [json.loads(line) for line in capfd.readouterr().out.splitlines()]

    return rows


def test_commands(command, tmp_path):
    found = command("match", CLICKS, "--pattern", json.dumps(PATTERN), "--max-gap", "30m")
    assert [row["id"] for row in found] == ["ann", "bob", "eli"]

    saved = tmp_path / "patterns.csv"
    assert run(["mine", CLICKS, "--min-count", "3", "--min-steps", "4", "--output", str(saved)]) == 0
    mined = command("mine", CLICKS, "--min-count", 3, "--min-steps", 4)
    assert [dict(list(row.items())[:6]) for row in command("profile", CLICKS, "--patterns", saved)] == mined
    assert (
        len(command("match", CLICKS, "--patterns", saved)) == sum(row["support_count"] for row in mined) > 0
    )

    found = command("rules", CLICKS, "--min-count", 3, "--ends-with", "checkout", "--min-confidence", "70%")
    assert {row["confidence"] for row in found} == {0.75}
    best = ["rules", CLICKS, "--min-count", "3", "--sort-by", "lift", "--top-k", "1"]
    assert run([*best, "--output", str(saved)]) == 0
    assert [row["label"] for row in command("profile", CLICKS, "--patterns", saved)] == [
        "(search) -> (search) -> (help)"
    ]
    found = command("compare", CLICKS, "--cohort-col", "plan", "--min-support", "100%", "--max-items", 1)
    assert [(row["label"], row["difference"]) for row in found[:2]] == [("(checkout)", -1), ("(checkout)", 1)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["match", CLICKS], "--pattern or --patterns"),
        (["match", CLICKS, "--pattern", "[[1]]", "--patterns", CLICKS], "--pattern or --patterns"),
        (["match", CLICKS, "--pattern", "[[home]]"], "list of steps"),
        (["profile", CLICKS], "Give patterns"),
        (["profile", "-", "--patterns", "-"], "not both"),
        (["compare", CLICKS, "--min-count", "2"], "--cohort-col"),
    ],
)
def test_a_wrong_command_exits_with_2(capfd, arguments, cause):
    assert run(arguments) == 2
    assert cause in capfd.readouterr().err
