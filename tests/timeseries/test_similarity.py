import itertools
from functools import cache

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from scipy.spatial.distance import cdist

from seqmine_sql import InputError
from seqmine_sql import timeseries as ts
from tests.timeseries.support import EXAMPLES, frame, rows

EXAMPLE = EXAMPLES["noisy_similarity"]


def atomic_matches(x, y, w, epsilon):
    """{(i, j): scale}, with None as the scale of flat windows."""
    windows = [sliding_window_view(np.array(values, dtype=float), w) for values in (x, y)]
    ranges = [np.ptp(each, axis=1) for each in windows]
    mapped = [
        (each - (each.max(1) + each.min(1))[:, None] / 2) / np.where(size, size / 2, 1)[:, None]
        for each, size in zip(windows, ranges, strict=True)
    ]
    return {
        (i, j): ranges[1][j] / ranges[0][i] if ranges[0][i] else None
        for i, j in np.argwhere(cdist(*mapped, "chebyshev") <= epsilon + 1e-12).tolist()
        if (ranges[0][i] == 0) == (ranges[1][j] == 0)
    }


def exhaustive(x, y, window_size, epsilon, max_gap, min_length, scale_tolerance):
    """(matched length, number of segments): lists every segment, then tries every chain of them."""
    w, scales = window_size, atomic_matches(x, y, window_size, epsilon)

    def agree(a, b):
        pair = scales[a], scales[b]
        return None in pair or max(pair) <= (1 + scale_tolerance) * min(pair) + 1e-12

    def stitches(a, b):
        di, dj = b[0] - a[0], b[1] - a[1]
        return (0 < di == dj < w or (0 <= di - w <= max_gap and 0 <= dj - w <= max_gap)) and agree(a, b)

    @cache
    def paths(first):
        onward = [(b, min(b[0] - first[0], w)) for b in scales if stitches(first, b)]
        return {(first, w)} | {(last, length + gain) for b, gain in onward for last, length in paths(b)}

    @cache
    def best(end):
        starts = [b for b in scales if end is None or (min(np.subtract(b, end)) >= w and agree(end, b))]
        segments = [
            (last, length) for first in starts for last, length in paths(first) if length >= min_length
        ]
        return max([(0, 0), *((length + best(last)[0], best(last)[1] - 1) for last, length in segments)])

    return best(None)[0], -best(None)[1]


def test_the_oracle_finds_the_atomic_matches_of_the_example():
    found = atomic_matches(EXAMPLE["x"], EXAMPLE["y"], EXAMPLE["window"], EXAMPLE["eps"])
    assert [list(match) for match in found] == EXAMPLE["atomic_matches"]


@pytest.mark.parametrize("run", EXAMPLE["runs"])
@pytest.mark.parametrize(
    ("relative_to", "key"), [("both", "similarity"), ("shorter", "similarity_to_shorter")]
)
def test_the_worked_example(run, relative_to, key):
    options = {"window_size": 4, "epsilon": 0.05, "max_gap": run["gap"], "min_length": run["min_len"]}
    [found] = rows(
        ts.similarity(frame(x=EXAMPLE["x"]), frame(y=EXAMPLE["y"]), relative_to=relative_to, **options)
    )
    assert found["similarity"] == pytest.approx(run[key])
    assert sum(segment["length"] for segment in found["segments"]) == run["matched"]


@pytest.mark.parametrize(
    "settings",
    [
        (2, 0, 0, 2, 0),
        (2, 0, 1, 5, 0.5),
        (3, 0, 2, 4, 1),
        (3, 0.5, 0, 5, 0.1),
        (3, 0.7, 2, 7, 0.5),
        (3, 1, 50, 6, 0),
        (4, 0.7, 1, 1, 0.34),
        (5, 1.2, 1, 8, 9),
        (6, 2, 1, 7, 0.1),
    ],
)
def test_agrees_with_exhaustive_search(settings):
    rng = np.random.default_rng(int(sum(settings) * 100))
    xs, ys = ({k: rng.integers(0, 2 + k, rng.integers(9, 18)) for k in range(4)} for _ in range(2))
    names = ["window_size", "epsilon", "max_gap", "min_length", "scale_tolerance"]
    found = rows(ts.similarity(frame(xs), frame(ys), **dict(zip(names, settings, strict=True))))
    assert len(found) == 16 and any(row["segments"] for row in found)
    for row in found:
        x, y, segments = xs[row["id"]], ys[row["reference_id"]], row["segments"]
        matched, count = exhaustive(x, y, *settings)
        assert row["similarity"] == pytest.approx(2 * matched / (len(x) + len(y)))
        assert (sum(segment["length"] for segment in segments), len(segments)) == (matched, count)
        for a, b in itertools.pairwise(segments):
            assert a["end"] < b["start"] and a["reference_end"] < b["reference_start"]


def test_planted_pieces_are_found_through_scaling_shifts_and_an_outlier():
    rng = np.random.default_rng(0)
    x = rng.normal(size=300)
    first, second = 3 * x[20:100] + 1e6, np.insert(3 * x[150:250] - 40, 50, 999)
    y = np.r_[rng.normal(size=40), first, 500, rng.normal(size=30), 500, second, 500]
    found = rows(ts.similarity(frame(x=x), frame(planted=y, unrelated=rng.normal(size=300))))
    assert found[0]["segments"] == [
        {"start": 20, "end": 99, "reference_start": 40, "reference_end": 119, "length": 80},
        {"start": 150, "end": 249, "reference_start": 152, "reference_end": 252, "length": 100},
    ]
    assert (found[1]["similarity"], found[1]["segments"]) == (0, [])


@pytest.mark.parametrize(("scale_tolerance", "expected"), [(None, 0.6), (1, 1)])
def test_pieces_on_different_scales_need_a_wide_tolerance(scale_tolerance, expected):
    x = np.random.default_rng(0).normal(size=100)
    y = np.r_[x[:60], 2 * x[60:] + 50]
    [found] = rows(ts.similarity(frame(x=x), frame(y=y), scale_tolerance=scale_tolerance))
    assert found["similarity"] == expected


def test_without_a_reference_the_series_are_compared_with_each_other():
    x, y = np.random.default_rng(0).normal(size=(2, 40))
    assert [row["similarity"] for row in rows(ts.similarity(frame(x=x, y=y)))] == [1, 0, 0, 1]


def test_too_many_matches_is_an_error_that_names_the_pair():
    line, references = frame(x=range(27)), frame(noise=np.random.default_rng(0).normal(size=40), y=range(27))
    assert rows(ts.similarity(line, references, max_matches=400))[1]["similarity"] == 1
    with pytest.raises(InputError, match="series x and y have more than 399 matching windows"):
        ts.similarity(line, references, max_matches=399)


def test_the_limit_stops_a_billion_matches_early():
    with pytest.raises(InputError, match="more than 50000 matching windows"):
        ts.similarity(frame(x=range(32_000)), memory_limit="500MB")


def test_a_series_too_short_for_one_segment_is_named():
    with pytest.raises(InputError, match=r"series y is too short .* it has 15 points and needs 16"):
        ts.similarity(frame(x=range(20)), frame(y=range(15)))
