"""Decompose, forecast and search many time series at once, in DuckDB.

Each function reads rows of (id, time, value), takes the sources and connection options of mining, and
passes its own parameters by name to the macro of the same name with `ts_` before it.
"""

from collections.abc import Iterable
from typing import Any

from seqmine_sql.core.keywords import accepts
from seqmine_sql.engines import Connection
from seqmine_sql.input import Reading
from seqmine_sql.output.table import Table
from seqmine_sql.timeseries.call import call
from seqmine_sql.timeseries.inputs import SeriesColumns

__all__ = ["ar_distance", "arma", "decompose", "forecast", "nearest", "search", "similarity", "symbols"]

_OPTIONS = (SeriesColumns, Reading, Connection)


@accepts(*_OPTIONS)
def decompose(
    source: Any = None,
    period: int | None = None,
    *,
    model: str | None = None,
    cycle: bool = False,
    **options: Any,
) -> Table:
    """Split each series into trend, season and remainder: a row per point.

    `model` is additive (the default), multiplicative, mixed-additive or mixed-multiplicative.
    With `cycle`, the trend is a straight line and the rest of the moving average is the cycle.
    """
    return call("decompose", "id, time", **locals())


@accepts(*_OPTIONS)
def arma(
    source: Any = None,
    ar: int | None = None,
    ma: int | None = None,
    *,
    max_ar: int | None = None,
    **options: Any,
) -> Table:
    """Fit an ARMA model to each series: a row of mean, phi, theta, sigma2 and aic.

    Without `ar`, each series gets the order with the least AIC, up to `max_ar` (12). `ma` defaults to 0.
    """
    return call("arma", "id", **locals())


@accepts(*_OPTIONS)
def forecast(
    source: Any = None,
    horizon: int | None = None,
    *,
    ar: int | None = None,
    ma: int | None = None,
    max_ar: int | None = None,
    period: int | None = None,
    model: str | None = None,
    alpha: float | None = None,
    **options: Any,
) -> Table:
    """Forecast the next `horizon` points of each series.

    `period` (and `model`) extends the trend line and repeats the season; `alpha` smooths exponentially.
    With neither, the model of `arma` runs on, with 95% `lower` and `upper` limits.
    """
    return call("forecast", "id, time", **locals())


@accepts(*_OPTIONS)
def ar_distance(source: Any = None, reference: Any = None, ar: int | None = None, **options: Any) -> Table:
    """Four squared distances between the AR models of each series and each reference.

    `reference` is a second source with the same columns. It defaults to the first.
    """
    return call("ar_distance", "id, reference_id", **locals())


@accepts(*_OPTIONS)
def nearest(
    source: Any = None,
    shape: Iterable[float] | None = None,
    *,
    epsilon: float | None = None,
    top_k: int | None = None,
    normalize: bool = False,
    **options: Any,
) -> Table:
    """The whole series within Euclidean distance `epsilon` of `shape`, or the `top_k` nearest.

    `normalize` compares z-scores, and so ignores level and scale.
    """
    return call("nearest", "distance, id", **locals())


@accepts(*_OPTIONS)
def search(
    source: Any = None,
    shape: Iterable[float] | None = None,
    *,
    epsilon: float | None = None,
    top_k: int | None = None,
    normalize: bool = False,
    **options: Any,
) -> Table:
    """As `nearest`, for every window of every series. `time` is where the window starts."""
    return call("search", "distance, id, time", **locals())


@accepts(*_OPTIONS)
def similarity(
    source: Any = None,
    reference: Any = None,
    *,
    window_size: int | None = None,
    epsilon: float | None = None,
    max_gap: int | None = None,
    min_length: int | None = None,
    scale_tolerance: float | None = None,
    relative_to: str | None = None,
    max_matches: int | None = None,
    **options: Any,
) -> Table:
    """The share of each series and each reference that matching segments cover, and those segments.

    Windows of `window_size` (8) points match if they agree within `epsilon` (0.2) once mapped onto [-1, 1].
    A segment may skip `max_gap` (2) points between windows, and counts from `min_length` (two windows).
    Neighbouring matches may differ in scale by `scale_tolerance` (0.1). `relative_to` is both or shorter.
    A pair with more than `max_matches` (50,000) matching windows is an error.
    """
    return call("similarity", "id, reference_id", **locals())


@accepts(*_OPTIONS)
def symbols(
    source: Any = None, segment_size: int | None = None, alphabet_size: int | None = None, **options: Any
) -> Table:
    """Turn each series into (id, time, item) events for `mine`.

    Each `segment_size` (1) points become one of `alphabet_size` (4) letters, from a for the lowest level.
    """
    return call("symbols", "id, time", **locals())
