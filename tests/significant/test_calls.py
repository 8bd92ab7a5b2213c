"""The options of `significant`, its refusals, and the ways to call it."""

import json
import random
import subprocess
import sys

import duckdb
import pytest

import seqmine_sql
from seqmine_sql.analysis.significant import AFFORDED, FEWEST
from seqmine_sql.macros.definitions import definitions
from tests import ways
from tests.significant import worlds
from tests.significant.cases import random_call

pytestmark = pytest.mark.filterwarnings("ignore::seqmine_sql.errors.SkippedRowsWarning")
COLUMNS = [
    "label",
    "support_count",
    "support",
    "n_steps",
    "n_items",
    "pattern",
    "expected_count",
    "ratio",
    "p_value",
]


@pytest.fixture
def events(con):
    """x, y and z come in that order before the outcome, in cohort a."""
    return ways.store(con, "events", random_call(2)[0], "id time item plan")


@pytest.mark.parametrize("asked", [{}, {"cohort_col": "plan"}, {"outcome": "end", "lookback": 20}], ids=str)
def test_every_way_gives_the_same_findings(con, events, asked, tmp_path):
    found = ways.by_python(con, "significant", events, max_items=3, **asked)
    assert list(found[0]) == COLUMNS + ["cohort"] * ("cohort_col" in asked)
    assert all(
        row["ratio"] == pytest.approx(row["support_count"] / row["expected_count"])
        for row in found
        if row["expected_count"]
    )
    assert ways.by_macro(con, "significant", events, max_items=3, **asked) == found
    with seqmine_sql.mine(
        events, con=con, top_k=3, max_items=3, algorithm="apriori-all", keep="all"
    ) as mined:
        assert mined.significant(**asked).to_dicts() == found

    con.execute(f"copy (from events order by hash(id, time)) to '{tmp_path}/events.parquet'")
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in asked.items()]
    command = [
        sys.executable,
        "-m",
        "seqmine_sql",
        "significant",
        f"{tmp_path}/events.parquet",
        "--max-items=3",
        "--format=json",
    ]
    done = subprocess.run(command + flags, capture_output=True, text=True, check=True)
    assert list(map(json.loads, done.stdout.splitlines())) == found


def test_stored_macros_find_the_same(con, events):
    with duckdb.connect() as other:
        (macro,) = (each for each in definitions(persistent=True) if each.name == "seq_significant")
        other.execute(macro.statements(persistent=True))
        ways.store(other, "events", random_call(2)[0], "id time item plan")
        for asked in ({}, {"cohort_col": "plan"}):
            found = ways.by_python(con, "significant", events, max_items=3, **asked)
            assert ways.by_macro(other, "significant", events, max_items=3, **asked) == found != []


def test_each_option_changes_the_answer(call, events):
    def figures(**options):
        found = call("significant", events, **{"min_count": 20, "max_items": 3, "keep": "all", **options})
        return [(row["label"], row["expected_count"]) for row in found]

    plain = figures()
    assert figures(seed=1) == plain != figures(seed=0)
    assert figures(top_k=2) == plain[:2] != plain
    strict = figures(alpha=1e-12)
    assert [] != strict == plain[: len(strict)] != plain
    assert figures(outcome="end", lookback=4) != figures(outcome="end")


def test_the_outcome_and_what_follows_it_are_in_no_pattern(con, call):
    rows = [
        (n, at, item) for n in range(80) for at, item in enumerate([1, 2, 9, 3, 9] if n % 2 else [1, 4, 4, 3])
    ]
    found = call("significant", ways.store(con, "numbers", rows), outcome=9, keep="all")
    assert [(row["pattern"], row["support"], row["expected_count"], row["ratio"]) for row in found] == [
        ([[2]], 1, 0, 40),
        ([[1], [2]], 1, 0, 40),
    ]


def test_an_outcome_can_be_a_node_of_the_taxonomy(con, call):
    rows = [
        (n, at, item)
        for n in range(90)
        for at, item in enumerate([["help", "quit"], ["help", "ban"], ["buy", "buy"]][n % 3])
    ]
    rows += [(n, 0, "buy") for n in range(100, 130)]
    found = call(
        "significant",
        ways.store(con, "log", rows),
        outcome="gone",
        taxonomy=[("quit", "gone"), ("ban", "gone")],
    )
    assert [(row["label"], row["support_count"]) for row in found] == [("(help)", 60)]


def test_cases_without_a_comparable_history_are_no_evidence(con):
    rows = [
        (n, at, item) for n in range(100) for at, item in enumerate(["help", "end"] if n < 70 else ["buy"])
    ]
    findings = seqmine_sql.significant(rows, con=con, outcome="end")
    assert [(row["support_count"], row["expected_count"]) for row in findings] == [(70, 40)]
    assert "40" in findings.summary()


def test_it_chooses_the_lowest_threshold_that_it_can_afford(con):
    rng = random.Random(1)
    sequences = worlds.noise(rng, 150, 8, length=10)
    for sequence in sequences:
        worlds.plant(rng, sequence, [["x"], ["y"], ["z"]])
    events = worlds.rows(rng, sequences)
    chosen = seqmine_sql.significant(events, con=con)
    sizes = [len(seqmine_sql.mine(events, con=con, min_count=chosen.min_count - less)) for less in (0, 1)]
    assert sizes[0] < AFFORDED <= sizes[1]
    assert f"{chosen.min_count} of 150" in chosen.summary()
    assert (
        chosen.to_dicts()
        == seqmine_sql.significant(events, con=con, min_count=chosen.min_count).to_dicts()
        != []
    )
    assert seqmine_sql.significant(events, con=con, max_items=2).min_count == FEWEST


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"outcome": "End"}, "No sequence has the outcome 'End'"),
        ({"outcome": "end", "cohort_col": "plan"}, "cohort_col or outcome, not both"),
        ({"lookback": 3}, "lookback needs an outcome"),
        ({"outcome": "end", "lookback": "7d"}, "lookback is an interval, but the times are numbers"),
        ({"alpha": 0}, "alpha is 0, but must be a fraction above 0"),
        ({"seed": -1}, "seed is -1, but must be a whole number"),
        ({"cohort_col": "item"}, "is in more than one cohort"),
        ({"cohort_col": "tier"}, "no column .tier."),
    ],
    ids=str,
)
def test_refusals(call, events, options, message):
    with pytest.raises((seqmine_sql.InputError, duckdb.Error), match=message):
        call("significant", events, **options)


def test_one_cohort_is_refused(con, call, events):
    con.execute("update events set plan = 'a'")
    with pytest.raises((seqmine_sql.InputError, duckdb.Error), match="it takes two cohorts"):
        call("significant", events, cohort_col="plan")


def test_another_algorithm_is_refused(con, events):
    with pytest.raises(seqmine_sql.InputError, match="Use gsp"):
        seqmine_sql.significant(events, con=con, algorithm="apriori-all")


def test_an_empty_source_has_no_findings(con, call, events):
    con.execute("delete from events")
    assert call("significant", events) == []
