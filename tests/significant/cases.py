"""Seeded calls of `significant` that are small enough for the oracle, and strong enough to find something."""

import random

import pytest

from tests import cases
from tests.significant import oracle, worlds

QUESTIONS = ("order", "cohort", "outcome")


def random_call(seed):
    """(rows of (id, time, item, plan), options)."""
    rng, question = random.Random(seed), QUESTIONS[seed % 3]
    shape = {"baskets": rng.random() < 0.6, "length": 3}
    sequences = worlds.noise(rng, 300, 5, **shape)
    plans = rng.choices(["a", "b", None][: rng.choice([2, 3])], k=len(sequences))
    for sequence, plan in zip(sequences, plans, strict=True):
        if question == "order" or plan == "a":
            motif = [["x"], ["y", "i0"] if shape["baskets"] else ["y"], ["z"]]
            sequence[rng.randint(0, len(sequence)) :] = motif + [[worlds.OUTCOME]] * (question == "outcome")
    rows = [tuple(row.values()) for row in worlds.rows(rng, sequences, plans).to_pylist()]
    rows += [(1000, None, None, "a"), (1001, 1, worlds.OUTCOME, "b")]
    rng.shuffle(rows)

    options = {
        "min_support": 0.1,
        "max_items": rng.choice([2, 3, 4]),
        "keep": "all",
        "alpha": 0.5,
        "seed": seed,
    }
    if seed % 12 >= 3:
        options |= cases.random_constraints(rng)
    if rng.random() < 0.3:
        options |= {"taxonomy": [("x", "early"), ("i1", "early"), ("z", "late")], "max_items": 3}
    if rng.random() < 0.3:
        options |= rng.choice(
            [{"starts_with": ["x"]}, {"contains": ["y"]}, {"max_steps": 2}, {"min_steps": 2}]
        )
    if question == "outcome":
        options |= {"outcome": worlds.OUTCOME, **({"lookback": 9} if seed % 2 else {})}
    return rows, options | ({"cohort_col": "plan"} if question == "cohort" else {})


def expected(rows, options):
    options = {name: value for name, value in options.items() if name != "keep"}
    cohorts = {id_: plan for id_, *_, plan in rows} if options.pop("cohort_col", None) else None
    return oracle.significant([row[:3] for row in rows], cohorts=cohorts, **options)


def figures(found):
    """Rows of an answer in the oracle's form."""
    return {
        (tuple(map(tuple, row["pattern"])), row.get("cohort")): (
            row["support_count"],
            row["expected_count"],
            row["p_value"],
        )
        for row in found
    }


def assert_close(found, wanted):
    assert found.keys() == wanted.keys()
    for key, values in wanted.items():
        assert found[key] == pytest.approx(values, rel=1e-9, abs=0), key
