"""On data whose truth is known: nothing is found in noise, and what was planted comes first."""

import random

import pytest

import seqmine_sql
from tests import ways
from tests.significant import worlds
from tests.significant.cases import QUESTIONS


def labels(con, table, **options):
    return [row["label"] for row in ways.by_python(con, "significant", table, **options)]


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("setting", worlds.SETTINGS)
def test_noise_gives_no_findings(con, question, setting):
    """The benchmark has many more runs. A bias grows with the data, so one large run shows it best."""
    shape, options = worlds.SETTINGS[setting]
    table, asked, _ = worlds.world(1, question, 2500, worlds.N_NOISE_ITEMS, length=6, **shape)
    assert labels(con, table, min_support=0.05, max_items=3, **asked, **options) == []


@pytest.mark.parametrize(("question", "seed"), [("order", 0), ("order", 1), ("cohort", 1)])
def test_ten_planted_patterns_lead_a_short_list(con, question, seed):
    table, asked, planted = worlds.world(
        seed, question, 4000, 100, 10, shares=worlds.SHARES[question], length=8
    )
    found = [
        ways.frozen(row["pattern"])
        for row in ways.by_python(con, "significant", table, min_support=0.03, **asked)
    ]
    assert len(set(found[:10]) & set(planted)) >= 9
    assert len(found) < 40


def test_what_was_planted_before_an_outcome_is_all_that_is_found(con):
    table, asked, planted = worlds.world(1, "outcome", 4000, 100, 3, shares=(0.2, 0.3), length=8)
    found = ways.by_python(con, "significant", table, min_support=0.03, **asked)
    assert {ways.frozen(row["pattern"]) for row in found} == set(planted)


@pytest.mark.parametrize("lookback", [None, 10])
def test_a_long_history_is_no_cause(con, lookback):
    """Only long sequences end in the outcome, and an item that comes late in all of them comes before it."""
    rng = random.Random(1)
    sequences = worlds.noise(rng, 3000, 10)
    for sequence in sequences:
        sequence[8:8] = [["veteran"]] * (len(sequence) > 8)
        sequence += [[worlds.OUTCOME]] * (len(sequence) > 10 and rng.random() < 0.3)
    options = {"min_support": 0.1, "max_items": 2}
    ended = [worlds.OUTCOME in sequence[-1] for sequence in sequences]
    table = worlds.rows(rng, sequences, ["ended" if end else "stayed" for end in ended])
    assert labels(con, table, outcome=worlds.OUTCOME, lookback=lookback, **options) == []
    assert "(veteran)" in labels(con, table, cohort_col="plan", keep="all", **options)


def test_pace_is_no_order(con):
    """Events come in bursts, so under a max_gap anything follows anything."""
    rng = random.Random(1)
    rows = [
        (n, 100 * burst + at, rng.choice("abcd"))
        for n in range(2000)
        for burst in range(2)
        for at in range(3)
    ]
    assert labels(con, rows, max_gap=2, min_support=0.05) == []


def test_a_finding_is_shown_once_and_at_its_own_level(con):
    rng = random.Random(1)
    sequences = worlds.noise(rng, 1500, 12, length=4)
    for sequence in sequences[:600]:
        worlds.plant(rng, sequence, [[rng.choice(["cola", "tonic"])], ["crisps"], ["gum"]])
    edges = [("cola", "drink"), ("tonic", "drink"), ("crisps", "snack"), ("i0", "snack")]
    options = {"min_support": 0.05, "taxonomy": edges}
    table = worlds.rows(rng, sequences)
    assert labels(con, table, **options) == ["(drink) -> (crisps) -> (gum)"]
    everything = labels(con, table, keep="all", **options)
    assert {"(cola) -> (crisps) -> (gum)", "(drink) -> (snack) -> (gum)", "(drink) -> (gum)"} < set(
        everything
    )


def test_an_item_of_the_season_fills_two_rows(con):
    rng = random.Random(1)
    table = worlds.rows(rng, [[*each, ["christmas"]] for each in worlds.noise(rng, 1000, 10, length=2)])
    assert len(labels(con, table, min_count=20, max_items=2, keep="all")) == 10
    assert labels(con, table, min_count=20, max_items=2) == ["(i0) -> (christmas)", "(i1) -> (christmas)"]


def test_a_side_branch_of_a_pathway_is_a_finding_too(con):
    pathway = ["arrive", "triage", "test", "leave"]
    rows = [(n, at, item) for n in range(600) for at, item in enumerate(pathway + ["return"] * (n < 150))]
    found = seqmine_sql.significant(rows, con=con).to_dicts()
    assert found[0]["pattern"] == [[item] for item in pathway]
    assert {row["pattern"][-1][0] for row in found[1:]} == {"return"}
