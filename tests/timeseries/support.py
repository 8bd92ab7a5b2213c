"""Series on their way in, and columns on their way out."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

FIXTURES = Path(__file__).parents[2] / "fixtures"
EXAMPLES = json.loads((FIXTURES / "timeseries_examples.json").read_text())


def frame(series=None, /, **named):
    """The series as (id, time, value) rows, shuffled. Times count from 0."""
    parts = [
        pd.DataFrame({"id": name, "time": np.arange(len(values)), "value": np.asarray(values, dtype=float)})
        for name, values in (series or named).items()
    ]
    return pd.concat(parts).sample(frac=1, random_state=0).reset_index(drop=True)


def rows(table):
    with table:
        return table.to_dicts()


def column(found, name, id=None):
    """One column as floats, with NaN for NULL; of one series if `id` is given."""
    return np.array([row[name] for row in found if id is None or row["id"] == id], dtype=float)


def assert_close(actual, expected, rtol=1e-9, atol=1e-9):
    assert np.shape(actual) == np.shape(expected)
    np.testing.assert_allclose(actual, np.array(expected, dtype=float), rtol=rtol, atol=atol)


def dataset(name):
    """A series that ships with statsmodels."""
    from statsmodels import datasets

    if name in ("realgdp", "unemp", "infl"):
        return datasets.macrodata.load_pandas().data[name].to_numpy()
    data = getattr(datasets, name).load_pandas().data
    if name == "elnino":
        return data.iloc[:, 1:].to_numpy().ravel()
    return data.iloc[:, -1].interpolate().to_numpy()


def simulate(phi, theta, n, seed):
    from scipy.signal import lfilter

    noise = np.random.default_rng(seed).normal(size=n + 200)
    return lfilter([1, *theta], [1, *-np.array(phi)], noise)[200:]
