import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from scipy.spatial.distance import cdist
from scipy.stats import norm, zscore

from seqmine_sql import InputError
from seqmine_sql import timeseries as ts
from tests.timeseries.support import EXAMPLES, assert_close, column, dataset, frame, rows


def distances(windows, shape, normalize):
    windows, shape = np.array(windows, dtype=float), np.array([shape], dtype=float)
    if normalize:
        windows, shape = windows - windows[:, :1], zscore(shape - shape[0, 0], axis=1)
        varied = windows.any(axis=1)
        windows[varied] = zscore(windows[varied] / abs(windows[varied]).max(axis=1, keepdims=True), axis=1)
    return cdist(windows, shape)[:, 0]


def halfway(ranked, count):
    """A tolerance that admits just `count` of these distances."""
    return float(np.mean(np.sort(ranked)[count - 1 : count + 1]))


def test_the_whole_matching_example_drops_its_false_alarm():
    example = EXAMPLES["whole_match"]
    series = frame(dict(enumerate(example["series"])))
    assert [row["id"] for row in rows(ts.nearest(series, example["query"], epsilon=2))] == example["matches"]
    assert_close(column(rows(ts.nearest(series, example["query"], top_k=9)), "distance"), example["distance"])
    assert rows(ts.nearest(series, example["query"], top_k=1)) == [{"id": 0, "distance": 1}]


@pytest.mark.parametrize("normalize", [False, True])
@pytest.mark.parametrize("length", [3, 4, 5, 6, 12])
def test_the_filter_loses_no_whole_match(normalize, length):
    years = dataset("elnino").reshape(-1, 12)[:, :length]
    shape, series = years[7] + np.arange(length) / 9, frame(dict(enumerate(years)))
    expected = distances(years, shape, normalize)
    for limit in ({"top_k": 10}, {"epsilon": halfway(expected, 10)}):
        found = rows(ts.nearest(series, shape, normalize=normalize, **limit))
        assert_close(column(found, "distance"), np.sort(expected)[:10])
        assert_close(column(found, "distance"), expected[[row["id"] for row in found]])


@pytest.mark.parametrize("method", [ts.nearest, ts.search])
@pytest.mark.parametrize("offset", [0, 1e15])
def test_epsilon_is_inclusive_where_the_bound_is_tight(method, offset):
    shape = np.array([3, 1, 4, 1, 5, 9, 2, 6, 5]) + offset
    series = frame({step: shape + step for step in range(5)})
    assert column(rows(method(series, shape, epsilon=9)), "distance").tolist() == [0, 3, 6, 9]
    assert len(method(series, shape, epsilon=9, top_k=2)) == 2
    assert len(method(series, shape, epsilon=3, top_k=4)) == 2


@pytest.mark.parametrize("method", [ts.nearest, ts.search])
def test_normalizing_finds_copies_on_any_scale(method):
    shape = np.array([3, 1, 4, 1, 5, 9, 2, 6, 5])
    series = frame(far=shape + 1e15, tiny=shape * 1e-99, vast=shape * 1e99, mirrored=-shape)
    assert {row["id"] for row in rows(method(series, shape, epsilon=0, normalize=True))} == {
        "far",
        "tiny",
        "vast",
    }


def test_whole_matching_names_a_series_that_it_cannot_compare():
    with pytest.raises(InputError, match="series b has 2 points and the shape has 3"):
        ts.nearest(frame(a=[1, 2, 3], b=[1, 2]), [1, 2, 3], top_k=1)
    with pytest.raises(InputError, match="series b is constant"):
        ts.nearest(frame(a=[1, 2, 3], b=[2, 2, 2]), [1, 2, 3], top_k=1, normalize=True)


def test_the_subsequence_example():
    example = EXAMPLES["subsequence_match"]
    series = frame(x=example["series"], too_short_for_a_window=[0, 1, 3, 2])
    found = rows(ts.search(series, example["query"], epsilon=example["eps"]))
    assert found == [{"id": "x", "time": 0, "distance": 0}, {"id": "x", "time": 5, "distance": 1}]
    for normalize, key in [(False, "distance"), (True, "znorm_distance")]:
        found = rows(ts.search(series, example["query"], top_k=99, normalize=normalize))
        assert_close(column(sorted(found, key=lambda row: row["time"]), "distance"), example[key])


@pytest.mark.parametrize("normalize", [False, True])
@pytest.mark.parametrize("length", [5, 32, 33, 34, 300])
def test_search_agrees_with_a_scan(normalize, length):
    rng = np.random.default_rng(length)
    walk = rng.normal(size=700).cumsum()
    series = {
        "co2": dataset("co2") - 340,
        "walk": walk,
        "one window": walk[50 : 50 + length] + rng.normal(size=length) / 9,
        "cliffs": np.r_[walk[:350] + 1e12, walk[:400] * 1.01, np.zeros(310), walk[:400] * 1e-200, 1e50],
    }
    shape = walk[50 : 50 + length] + rng.normal(size=length) / 9
    expected = {
        (name, time): distance
        for name, values in series.items()
        for time, distance in enumerate(distances(sliding_window_view(values, length), shape, normalize))
    }
    ranked = np.sort(list(expected.values()))
    apart = 20 + int(np.argmax(np.diff(ranked[19:]) > 1e-6))
    limits = [
        ({"top_k": 7}, 7),
        ({"epsilon": halfway(ranked, apart)}, apart),
        ({"epsilon": 1e60}, len(ranked)),
    ]
    for limit, count in limits:
        found = rows(ts.search(frame(series), shape, normalize=normalize, **limit))
        assert_close(column(found, "distance"), ranked[:count])
        assert_close(column(found, "distance"), [expected[row["id"], row["time"]] for row in found])


def test_tied_windows_come_in_order_of_id_and_time():
    found = rows(ts.search(frame(b=[1, 2] * 50, a=[2, 1, 2, 1, 2]), [1, 2], top_k=4))
    assert [(row["id"], row["time"]) for row in found] == [("a", 1), ("a", 3), ("b", 0), ("b", 2)]


@pytest.mark.parametrize(("segment_size", "alphabet_size"), [(1, 2), (4, 3), (7, 10), (1, 26)])
def test_symbols_agree_with_sax(segment_size, alphabet_size):
    series = {"co2": dataset("co2"), "sunspots": dataset("sunspots")}
    cuts = norm.ppf(np.arange(1, alphabet_size) / alphabet_size)
    expected = [
        {"id": name, "time": start, "item": chr(97 + np.searchsorted(cuts, z[start:][:segment_size].mean()))}
        for name, z in ((name, zscore(values)) for name, values in series.items())
        for start in range(0, len(z), segment_size)
    ]
    assert rows(ts.symbols(frame(series), segment_size, alphabet_size)) == expected


def test_a_mean_on_a_cut_always_takes_the_higher_letter():
    values = np.random.default_rng(0).permuted(np.tile([0.1, 0.2, 0.7, 1.3], (50, 1)), axis=1).ravel()
    assert {row["item"] for row in rows(ts.symbols(frame(x=values), 4, 2))} == {"b"}


@pytest.mark.parametrize(("values", "message"), [([3] * 9, "is constant"), ([1, 2, 3], "is too short")])
def test_symbols_name_a_series_that_has_no_shape(values, message):
    with pytest.raises(InputError, match=f"series bad {message}"):
        ts.symbols(frame(good=range(9), bad=values), 3)
