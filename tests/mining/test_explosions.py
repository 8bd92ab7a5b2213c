"""Data with far too many patterns: an error that helps, or a narrow question that is still answered."""

from math import comb

import duckdb
import pytest

import seqmine_sql
from seqmine_sql import TooManyPatterns

IN_A_ROW = [(id_, item, item) for id_ in range(2) for item in range(34)]
IN_A_BASKET = [(id_, 0, item) for id_ in range(2) for item in range(34)]
STOPPED = (TooManyPatterns, duckdb.InvalidInputException)


@pytest.mark.parametrize("rows", [IN_A_ROW, IN_A_BASKET], ids=["row", "basket"])
def test_an_explosion_says_how_far_it_got_and_what_helps(mine, rows):
    with pytest.raises(STOPPED, match=r"(?i)pass 4 .* 52,955.*max_patterns.*min_support.*max_steps"):
        mine(rows, min_count=2, max_patterns=10_000)


@pytest.mark.parametrize("rows", [IN_A_ROW, IN_A_BASKET], ids=["row", "basket"])
@pytest.mark.parametrize("algorithm", ["apriori-all", "apriori-some", "dynamic-some"])
def test_the_1995_algorithms_stop_too(algorithm, rows):
    with pytest.raises(TooManyPatterns, match="max_patterns"):
        seqmine_sql.mine(rows, min_count=2, max_patterns=10_000, algorithm=algorithm)


@pytest.mark.parametrize("max_items", [1, 2, 3])
def test_max_patterns_is_exact_and_counts_before_keep(mine, max_items):
    size = sum(comb(34, k) for k in range(1, max_items + 1))
    options = {"min_count": 2, "max_items": max_items, "keep": "maximal"}
    assert len(mine(IN_A_ROW, max_patterns=size, **options)) == comb(34, max_items)
    with pytest.raises(STOPPED, match="max_patterns"):
        mine(IN_A_ROW, max_patterns=size - 1, **options)


def test_size_limits_are_pushed_into_the_passes(mine):
    assert len(mine(IN_A_ROW, min_count=2, max_steps=2, max_patterns=600)) == 34 + comb(34, 2)
    assert len(mine(IN_A_BASKET, min_count=2, max_items=2, max_patterns=600)) == 34 + comb(34, 2)


def test_item_filters_are_pushed_into_the_passes(mine):
    assert len(mine(IN_A_ROW, min_count=2, starts_with=[10], ends_with=[15], max_patterns=100)) == 16
    rare = [*IN_A_ROW, (7, 1, 3), (7, 2, 99), (8, 1, 3), (8, 2, 99)]
    assert mine(rare, min_count=2, contains=[99], max_patterns=100) == [(((99,),), 2), (((3,), (99,)), 2)]


@pytest.mark.parametrize("rows", [IN_A_ROW, IN_A_BASKET], ids=["row", "basket"])
def test_top_k_prunes_ties_by_size(mine, rows):
    found = mine(rows, top_k=1000, max_patterns=10_000)
    assert [sum(map(len, pattern)) for pattern, _ in found] == [1] * 34 + [2] * 561 + [3] * 405


def test_top_k_for_apriori_all(driver):
    options = {"top_k": 40, "max_patterns": 10_000}
    assert driver(IN_A_ROW, algorithm="apriori-all", keep="all", **options) == driver(IN_A_ROW, **options)


@pytest.mark.parametrize("more", [{}, {"max_gap": 3}, {"max_span": 4000}, {"adjacent": True}], ids=str)
def test_one_item_5000_times(con, mine, more):
    con.execute(
        "create or replace table repeated as select 1 as id, range as time, 'a' as item from range(5000)"
    )
    assert mine("repeated", min_count=1, max_steps=3, **more) == [((("a",),) * k, 1) for k in (1, 2, 3)]


def test_patterns_have_no_hidden_length_limit(mine):
    found = mine([(1, time, "a") for time in range(70)], min_count=1, keep="maximal")
    assert found == [((("a",),) * 70, 1)]
