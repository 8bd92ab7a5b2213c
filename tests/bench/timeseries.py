"""The time-series methods beside statsmodels, NumPy and stumpy: python -m tests.bench.timeseries

Each side starts from its own natural input, already in memory: a DuckDB table of (id, time, value) rows,
or an array with a row per series. Ours ends with the answer in a table. Answers that differ stop the run.
"""

import argparse
import importlib.util
import time
from collections.abc import Callable
from dataclasses import dataclass

import duckdb
import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from scipy.signal import lfilter
from statsmodels.tsa.ar_model import AutoReg, ar_select_order
from statsmodels.tsa.arima.estimators.hannan_rissanen import hannan_rissanen
from statsmodels.tsa.seasonal import seasonal_decompose

from seqmine_sql import timeseries as ts

MONTHS = 120
TOP = 10
SHAPE = np.random.default_rng(1).normal(size=100).cumsum()


def monthly(n_series):
    noise = np.random.default_rng(0).normal(size=(n_series, MONTHS))
    values = 100 + np.sin(np.arange(MONTHS) * np.pi / 6) + lfilter([1, 0.4], [1, -0.5, 0.3], noise)
    return values, pd.date_range("2010-01-01", periods=MONTHS, freq="MS")


def walk(n_points):
    return np.random.default_rng(0).normal(size=(1, n_points)).cumsum(axis=1), np.arange(n_points)


def each(function):
    return lambda values: np.concatenate([function(series) for series in values])


def ar(series, order):
    return AutoReg(series - series.mean(), order, trend="n").fit().params if order else []


def ar_by_aic(series):
    return ar(series, len(ar_select_order(series - series.mean(), 12, ic="aic", trend="n").ar_lags or []))


def least(distances):
    return np.sort(np.partition(distances, TOP)[:TOP])


def numpy_scan(values, normalize=False):
    """In slabs that stay in cache, which is several times faster than all windows at once."""
    windows, found = sliding_window_view(values[0], len(SHAPE)), []
    shape = (SHAPE - SHAPE.mean()) / SHAPE.std() if normalize else SHAPE
    for start in range(0, len(windows), 1024):
        slab = windows[start : start + 1024]
        if normalize:
            slab = slab - slab.mean(axis=1, keepdims=True)
            slab /= np.sqrt(np.einsum("ij,ij->i", slab, slab) / len(SHAPE))[:, None]
        difference = slab - shape
        found.append(np.einsum("ij,ij->i", difference, difference))
    return np.sqrt(least(np.concatenate(found)))


def stumpy_mass(values, normalize=False):
    import stumpy

    return least(stumpy.mass(SHAPE, values[0], normalize=normalize))


@dataclass
class Workload:
    name: str
    data: Callable
    size: int
    ours: Callable
    column: str  # of our answer, to compare
    peers: dict[str, Callable]


def searching(name, normalize):
    peers = {"NumPy": lambda values: numpy_scan(values, normalize)}
    if importlib.util.find_spec("stumpy"):
        peers["stumpy"] = lambda values: stumpy_mass(values, normalize)
    return Workload(
        name,
        walk,
        1_000_000,
        lambda con: ts.search("series", SHAPE, top_k=TOP, normalize=normalize, con=con),
        "distance",
        peers,
    )


def fitting(name, ours, column, peer):
    return Workload(name, monthly, 10_000, ours, column, {"statsmodels": each(peer)})


WORKLOADS = [
    fitting(
        "decompose",
        lambda con: ts.decompose("series", 12, con=con),
        "remainder",
        lambda series: seasonal_decompose(series, period=12).resid,
    ),
    fitting("ar2", lambda con: ts.arma("series", 2, con=con), "phi", lambda series: ar(series, 2)),
    fitting("ar-by-aic", lambda con: ts.arma("series", con=con), "phi", ar_by_aic),
    fitting(
        "arma11",
        lambda con: ts.arma("series", 1, 1, con=con),
        "theta",
        lambda series: hannan_rissanen(series, 1, 1, unbiased=False)[0].ma_params,
    ),
    searching("search", normalize=False),
    searching("search-normalized", normalize=True),
]


def timed(function, argument, repeat):
    """The best time and the last answer."""
    seconds = []
    for _ in range(repeat):
        began = time.perf_counter()
        answer = function(argument)
        seconds.append(time.perf_counter() - began)
    return min(seconds), answer


def run_ours(workload, values, times, repeat):
    rows = pd.DataFrame(
        {
            "id": np.arange(len(values)).repeat(len(times)),
            "time": np.tile(times, len(values)),
            "value": values.ravel(),
        }
    )
    with duckdb.connect() as con:
        con.execute("set enable_progress_bar = false")
        con.from_df(rows).create("series")
        seconds, table = timed(workload.ours, con, repeat)
        with table:
            answer = table.to_pandas()[workload.column]
    return seconds, np.concatenate(list(answer)) if answer.dtype == object else answer.to_numpy()


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=[workload.name for workload in WORKLOADS])
    parser.add_argument("--scale", type=float, default=1, help="of 10,000 series and 1,000,000 points")
    parser.add_argument("--repeat", type=int, default=1, help="take the best of this many runs")
    options = parser.parse_args(arguments)

    print("| Workload | Size | Seconds | Peer | Peer's seconds | Peer / ours | Ours at 10x the size |")
    print("|---|--:|--:|---|--:|--:|--:|")
    for workload in WORKLOADS:
        if options.only and workload.name not in options.only:
            continue
        size = int(workload.size * options.scale)
        # Neither side is charged for its imports or for compiling.
        sample, sample_times = workload.data(workload.size // 1000)
        run_ours(workload, sample, sample_times, 1)
        values, times = workload.data(size)
        seconds, answer = run_ours(workload, values, times, options.repeat)
        growth = run_ours(workload, *workload.data(10 * size), 1)[0] / seconds
        for name, peer in workload.peers.items():
            peer(sample)
            theirs, expected = timed(peer, values, options.repeat)
            np.testing.assert_allclose(
                answer, expected, rtol=1e-5, atol=1e-8, err_msg=f"{workload.name}, {name}"
            )
            print(
                f"| {workload.name} | {size:,} | {seconds:.2f} | {name} | {theirs:.2f} "
                f"| {theirs / seconds:.2f} | {growth:.1f}x |",
                flush=True,
            )
    if not importlib.util.find_spec("stumpy"):
        print("\nstumpy is not installed, so it was left out.")


if __name__ == "__main__":
    main()
