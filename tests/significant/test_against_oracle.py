"""Every significant pattern, with its counts and p-value, is what the brute force gives."""

import math

import pytest

from tests import oracle as mining_oracle
from tests import ways
from tests.significant import oracle
from tests.significant.cases import assert_close, expected, figures, random_call

pytestmark = pytest.mark.filterwarnings("ignore::seqmine_sql.errors.SkippedRowsWarning")


def stored(con, rows):
    return ways.store(con, "events", rows, "id time item plan")


@pytest.mark.parametrize("seed", range(12))
def test_counts_and_p_values(con, seed):
    rows, options = random_call(seed)
    wanted = expected(rows, options)
    assert wanted
    for way in (ways.by_python, ways.by_macro):
        found = way(con, "significant", stored(con, rows), **options)
        assert_close(figures(found), wanted)
        assert [row["p_value"] for row in found] == pytest.approx(
            sorted(p for *_, p in wanted.values()), rel=1e-5, abs=0
        )


@pytest.mark.parametrize("keep", ["closed", "maximal"])
def test_closed_and_maximal_are_of_the_significant_patterns(con, call, keep):
    rows, options = random_call(0)
    options["max_items"] = 4
    counts = {pattern: count for (pattern, _), (count, *_) in expected(rows, options).items()}
    wanted = {
        p
        for p in counts
        if not any(
            mining_oracle.absorbs(q, p) and (keep == "maximal" or counts[q] == counts[p]) for q in counts
        )
    }
    found = call("significant", stored(con, rows), **options | {"keep": keep})
    assert {ways.frozen(row["pattern"]) for row in found} == wanted < counts.keys()


@pytest.mark.parametrize("seed", [1, 4, 7])
def test_compare_has_the_same_test_in_both_directions(con, call, seed):
    rows, _ = random_call(seed)
    found = call("compare", stored(con, rows), "plan", min_support=0.3, max_items=2)
    n_sequences, n_items = len({row[0] for row in rows}), len({row[2] for row in rows} - {None})
    n_cohorts = len({row[3] for row in rows})
    for row in found:
        x, n, m = row["support_count"], row["cohort_size"], n_sequences - row["cohort_size"]
        y = round(row["support_elsewhere"] * m)
        p = oracle.corrected(
            oracle.unpaired_score(x, n, y, m), row["pattern"], n_items, 2 if n_cohorts == 2 else 6
        )
        assert (row["ratio"], row["p_value"]) == pytest.approx((x / n / (max(y, 1) / m), p), rel=1e-9, abs=0)
    assert {row["p_value"] < 0.05 for row in found} == {True, False}


def test_the_scores_bound_the_exact_tails():
    """So a p-value is never too small, even before its correction."""
    for n in (1, 2, 5, 12, 30):
        for wins in range(n // 2 + 1, n + 1):
            tail = sum(math.comb(n, more) for more in range(wins, n + 1)) / 2**n
            assert tail <= math.exp(-oracle.g_score([(wins, n / 2), (n - wins, n / 2)])) * (1 + 1e-12)
        for m in (1, 3, 12, 30, 200):
            for x, y in ((x, y) for x in range(n + 1) for y in range(m + 1) if x * m > y * n):
                ways_to_deal = sum(
                    math.comb(n, more) * math.comb(m, x + y - more) for more in range(x, min(n, x + y) + 1)
                )
                assert ways_to_deal / math.comb(n + m, x + y) <= math.exp(
                    -oracle.unpaired_score(x, n, y, m)
                ) * (1 + 1e-12)
