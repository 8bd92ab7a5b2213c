"""top_k with no threshold, under filters that the first passes cannot meet."""

import random

import pytest

from tests import oracle
from tests.ways import frozen, store


@pytest.mark.parametrize("options", [{"min_steps": 3}, {"min_interest": 1.1, "max_items": 3}], ids=str)
def test_compare_finds_each_cohorts_threshold(con, call, options):
    rng = random.Random(4)
    rows = [(id_, rng.randrange(7), rng.randrange(4), id_ % 2) for id_ in range(12) for _ in range(6)]
    options = options | {"top_k": 4, "taxonomy": [(0, 7), (1, 7), (2, 8)]}
    cohorts = ([row[:3] for row in rows if row[3] == plan] for plan in (0, 1))
    expected = {pattern for cohort in cohorts for pattern, _ in oracle.mine(cohort, **options)}
    found = call("compare", store(con, "events", rows, "id time item plan"), "plan", **options)
    assert len(expected) >= 4
    assert {frozen(row["pattern"]) for row in found} == expected
