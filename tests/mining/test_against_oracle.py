"""Seeded random databases and mixes of options, against the brute force."""

import random

import pytest

from seqmine_sql.engines import Engine
from seqmine_sql.mining import dynamic_some, kernels, sequences
from tests import oracle
from tests.cases import TIME_TYPES, random_case

pytestmark = pytest.mark.filterwarnings("ignore::seqmine_sql.errors.SkippedRowsWarning")


@pytest.mark.parametrize("seed", range(42))
def test_gsp_with_any_options(driver, macro, seed):
    rows, options = random_case(seed, nulls=seed % 5 == 0, time_type=list(TIME_TYPES)[seed % 7 % 5])
    expected = oracle.mine(rows, **options)
    assert driver(rows, **options) == expected
    assert macro(rows, **options) == expected


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("shape", ["wide", "long"])
def test_gsp_across_words(driver, macro, shape, seed):
    rows, options = random_case(100 + seed, shape=shape, constraints=0.75, taxonomy=False, top_k=False)
    assert driver(rows, **options) == macro(rows, **options) == oracle.mine(rows, **options)


@pytest.mark.parametrize("seed", range(8))
def test_top_k_of_closed_patterns(driver, macro, seed):
    rows, options = random_case(200 + seed, keep=False, top_k=False, filters=False, shape="small")
    options = options | {"keep": "closed", "top_k": 3 + seed}
    assert driver(rows, **options) == macro(rows, **options) == oracle.mine(rows, **options)


@pytest.mark.parametrize(
    "options",
    [
        {"min_steps": 3},
        {"min_steps": 4, "keep": "closed"},
        {"min_steps": 3, "max_gap": 2},
        {"min_steps": 3, "window_size": 1},
        {"min_interest": 1.1, "taxonomy": [(0, 7), (1, 7), (2, 8), (3, 8)], "max_items": 3},
    ],
    ids=lambda options: "-".join(options),
)
def test_top_k_alone_of_patterns_that_the_first_passes_do_not_show(driver, macro, options):
    rng = random.Random(4)
    rows = [(id_, rng.randrange(7), rng.randrange(4)) for id_ in range(9) for _ in range(6)]
    expected = oracle.mine(rows, top_k=9, **options)
    assert len(expected) == 9
    assert driver(rows, top_k=9, **options) == macro(rows, top_k=9, **options) == expected


def case_of_1995(seed, algorithm):
    shape = ["small", "wide", "small", "long"][seed % 4]
    rows, options = random_case(300 + seed, constraints=False, taxonomy=False, shape=shape)
    if algorithm == "apriori-all":
        return rows, {"keep": "all", **options}, {}
    if "min_support" not in options:
        options.setdefault("min_count", 2)
    jump = random.Random(seed).randint(1, 3)
    own = {"stride": jump} if algorithm == "dynamic-some" else {"next_length": lambda k, hit: k + jump}
    return rows, options | {"keep": "maximal"}, own if seed % 3 else {}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("algorithm", ["apriori-all", "apriori-some", "dynamic-some"])
def test_the_1995_algorithms(driver, algorithm, seed):
    rows, options, own = case_of_1995(seed, algorithm)
    assert driver(rows, algorithm=algorithm, **options, **own) == oracle.mine(rows, **options)


@pytest.fixture
def tiny_limits(monkeypatch):
    """Makes small data take the roads of large data: slices, batches, merging and early counts."""
    monkeypatch.setattr(Engine, "pairs_at_once", 150)
    monkeypatch.setattr(Engine, "candidates_at_once", 40)
    monkeypatch.setattr(kernels, "MOST_FORKS", 0)
    monkeypatch.setattr(sequences, "MOST_UNCOUNTED", 30)
    monkeypatch.setattr(dynamic_some, "MOST_ON_THE_FLY", 300)


@pytest.mark.parametrize("seed", range(8))
def test_gsp_in_batches(driver, tiny_limits, seed):
    rows, options = random_case(400 + seed, shape="small")
    assert driver(rows, **options) == oracle.mine(rows, **options)


@pytest.mark.parametrize("seed", [0, 2, 4, 10])
@pytest.mark.parametrize("algorithm", ["apriori-some", "dynamic-some"])
def test_counting_early(driver, tiny_limits, algorithm, seed):
    rows, options, own = case_of_1995(seed, algorithm)
    assert driver(rows, algorithm=algorithm, **options, **own) == oracle.mine(rows, **options)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("more", [{}, {"min_gap": 30}, {"keep": "closed", "top_k": 40}])
def test_a_max_gap_on_long_dense_sequences(driver, macro, more, seed):
    """So many events are within the gap that the windows kernel counts, with no window_size or max_span."""
    rng = random.Random(seed)
    rows = [(id_, time, "a") for id_ in range(4) for time in range(200)]
    rows += [(id_, rng.randrange(200), item) for id_ in range(4) for item in "bcdbc"]
    options = {"min_count": 2, "max_gap": 75, "max_items": 3, **more}
    assert driver(rows, **options) == macro(rows, **options) == oracle.mine(rows, **options)


@pytest.mark.parametrize("seed", range(6))
def test_short_patterns_in_long_sequences(driver, macro, seed):
    """Only the start of each sequence is linked, and rare items decide how much of it."""
    rng = random.Random(seed)
    rows = [(id_, time, rng.choices("abcde", [30, 20, 2, 1, 1])[0]) for id_ in range(4) for time in range(90)]
    options = {"min_count": 2, "max_steps": 3 + seed % 2, **({"min_gap": seed} if seed > 2 else {})}
    assert driver(rows, **options) == macro(rows, **options) == oracle.mine(rows, **options)


def test_many_candidates_with_few_failures(driver):
    """Past a thousand candidates, GSP stops pruning by inner items."""
    rng = random.Random(1)
    rows = [(id_, time, time) for id_ in range(5) for time in range(15) if rng.random() < 0.85]
    options = {"min_count": 3, "max_items": 6}
    assert driver(rows, **options) == oracle.mine(rows, **options)
