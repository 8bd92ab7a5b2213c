"""The oracle against the fixtures, and its search against a literal reading of the definition."""

import csv
import itertools
import random
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests import oracle
from tests.cases import (
    FIXTURES,
    SMALL_CASES,
    TIME_TYPES,
    WORKED_EXAMPLES,
    answer_of,
    random_case,
    random_constraints,
    random_rows,
    rows_of,
)

BOOKS = WORKED_EXAMPLES["books"]
MINED = {
    **{name: WORKED_EXAMPLES[name] for name in ("five_customers", "five_transformed")},
    **{f"books {at}": {**BOOKS, **run} for at, run in enumerate(BOOKS["runs"])},
    **WORKED_EXAMPLES["edge_cases"],
}


def read_csv(name):
    return list(csv.reader((FIXTURES / name).read_text().splitlines()))[1:]


@pytest.mark.parametrize("case", SMALL_CASES, ids=lambda case: case["name"])
def test_small_cases(case):
    assert oracle.mine(case["rows"], **case["options"]) == answer_of(case["expected"])


@pytest.mark.parametrize("name", MINED)
def test_worked_examples(name):
    example = MINED[name]
    rows = rows_of(example["database"])
    assert oracle.mine(rows, **example["options"]) == answer_of(example["frequent"])
    if "maximal" in example:
        assert oracle.mine(rows, **example["options"], keep="maximal") == answer_of(example["maximal"])


def test_the_csv_fixtures_hold_the_worked_examples():
    rows = [(id_, date.fromisoformat(day), int(item)) for id_, day, item in read_csv("five_customers.csv")]
    assert oracle.mine(rows, min_support=0.25) == answer_of(MINED["five_customers"]["frequent"])
    rows = [(id_, int(time), item) for id_, time, item in read_csv("books.csv")]
    assert rows == rows_of(BOOKS["database"])
    assert read_csv("books_taxonomy.csv") == BOOKS["runs"][3]["options"]["taxonomy"]


@pytest.mark.parametrize("case", WORKED_EXAMPLES["contains"]["cases"])
def test_containment_at_the_boundaries(case):
    sequence = WORKED_EXAMPLES["contains"]["database"]["1"]
    ends = min(([end for _, end in match] for match in case["embeddings"]), default=None)
    assert oracle.contains(sequence, case["pattern"], **case["options"]) == case["contained"]
    assert oracle.match_times(sequence, case["pattern"], **case["options"]) == ends


@pytest.mark.parametrize("case", WORKED_EXAMPLES["contiguous"]["cases"])
def test_under_a_max_gap_only_contiguous_subpatterns_are_absorbed(case):
    whole = WORKED_EXAMPLES["contiguous"]["sequence"]
    assert oracle.absorbs(whole, case["pattern"])
    assert oracle.absorbs(whole, case["pattern"], max_gap=1) == case["contiguous"]
    assert not oracle.absorbs(whole, whole)


def every_match(sequence, pattern, min_gap=0, max_gap=999, window_size=0, max_span=999, adjacent=False):
    times = [time for time, _ in sequence]
    runs = [(s, e) for s in times for e in times if 0 <= e - s <= window_size]
    for match in itertools.combinations(runs, len(pattern)):
        held = [{item for time, items in sequence if s <= time <= e for item in items} for s, e in match]
        pairs = list(itertools.pairwise(match))
        if (
            all(map(set.issuperset, held, pattern, strict=False))
            and all(b[0] - a[1] > min_gap and b[1] - a[0] <= max_gap for a, b in pairs)
            and not (adjacent and any(a[1] < time < b[0] for a, b in pairs for time in times))
            and match[-1][1] - match[0][0] <= max_span
        ):
            yield [end for _, end in match]


@pytest.mark.parametrize("seed", range(40))
def test_the_search_finds_the_earliest_of_all_matches(seed):
    rng = random.Random(seed)
    constraints = random_constraints(rng)
    for sequence in oracle.sequences(random_rows(rng, [1, 2, 3])).values():
        for n_steps in (1, 2, 2, 3, 3):
            pattern = [rng.sample([1, 2, 3], rng.choice([1, 1, 2])) for _ in range(n_steps)]
            earliest = min(every_match(sequence, pattern, **constraints), default=None)
            assert oracle.match_times(sequence, pattern, **constraints) == earliest


def test_a_row_with_only_an_id_counts_as_a_sequence():
    rows = [(1, 1, "a"), (2, None, "a"), (3, 1, None), (None, 1, "a"), ((4, None), 1, "a")]
    assert oracle.mine(rows, min_support=1 / 3) == [((("a",),), 1)]
    assert oracle.mine(rows, min_support=0.34) == []


def test_floats_are_the_decimals_they_print_as():
    assert oracle.contains([(0.1, "a"), (0.4, "b")], ["a", "b"], max_gap=0.3)


def test_a_day_is_24_hours_across_a_clock_change():
    noons = [datetime(2024, 10, day, 12, tzinfo=ZoneInfo("Europe/Paris")) for day in (26, 27)]
    sequence = list(zip(noons, "ab", strict=True))
    assert not oracle.contains(sequence, ["a", "b"], max_gap=timedelta(days=1))
    assert oracle.contains(sequence, ["a", "b"], max_gap=timedelta(hours=25))


@pytest.mark.parametrize("keep", ["all", "closed"])
@pytest.mark.parametrize("top_k", [1, 4, 7, 1000])
def test_top_k_alone_is_the_head_of_the_whole_answer(keep, top_k):
    rows = rows_of(MINED["five_customers"]["database"])
    assert oracle.mine(rows, top_k=top_k, keep=keep) == oracle.mine(rows, min_count=1, keep=keep)[:top_k]


@pytest.mark.parametrize("seed", range(4))
def test_a_random_case_has_one_answer_for_every_type_of_time(seed):
    cases = [random_case(seed, constraints=1.0, shape="small", time_type=name) for name in TIME_TYPES]
    first, *others = (oracle.mine(rows, **options) for rows, options in cases)
    assert first
    assert all(other == first for other in others)
