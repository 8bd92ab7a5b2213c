import numpy as np
import pandas as pd
import pytest
from statsmodels.tsa.seasonal import seasonal_decompose

from seqmine_sql import InputError
from seqmine_sql import timeseries as ts
from tests.timeseries.support import EXAMPLES, assert_close, column, dataset, frame, rows

MODELS = ["additive", "multiplicative", "mixed-additive", "mixed-multiplicative"]
PARTS = {"trend": "trend", "seasonal": "seasonal", "remainder": "resid"}


def classical(values, model, period):
    scales = model in ("multiplicative", "mixed-additive")
    return seasonal_decompose(values, "multiplicative" if scales else "additive", period=period)


def line_through(average):
    known = np.flatnonzero(np.isfinite(average))
    return np.poly1d(np.polyfit(known, average[known], 1))


@pytest.mark.parametrize("model", MODELS[:2])
def test_the_worked_example(model):
    example = EXAMPLES["decompose"]
    found = rows(ts.decompose(frame(x=example["x"]), example["period"], model=model))
    assert list(found[0]) == ["id", "time", "value", "trend", "seasonal", "remainder"]
    for ours, theirs in PARTS.items():
        assert_close(column(found, ours), example[model][theirs])


@pytest.mark.parametrize("model", MODELS[:2])
@pytest.mark.parametrize("period", [2, 7, 12, 52])
def test_agrees_with_statsmodels(model, period):
    series = {name: dataset(name) for name in ("elnino", "co2", "realgdp")}
    series["shortest"] = series["elnino"][: 2 * period]
    found = rows(ts.decompose(frame(series), period, model=model))
    for name, values in series.items():
        expected = classical(values, model, period)
        for ours, theirs in PARTS.items():
            assert_close(column(found, ours, name), getattr(expected, theirs))


@pytest.mark.parametrize(
    ("model", "rebuild"),
    [
        ("additive", lambda t, s, c, r: t + s + c + r),
        ("multiplicative", lambda t, s, c, r: t * s * c * r),
        ("mixed-additive", lambda t, s, c, r: t * c * s + r),
        ("mixed-multiplicative", lambda t, s, c, r: s + t * c * r),
    ],
)
def test_line_season_cycle_and_remainder_rebuild_the_series(model, rebuild):
    values = dataset("elnino")
    found = rows(ts.decompose(frame(x=values), 12, model=model, cycle=True))
    parts = [column(found, name) for name in ("trend", "seasonal", "cycle", "remainder")]
    expected = classical(values, model, 12)
    assert_close(parts[0], line_through(expected.trend)(np.arange(len(values))))
    assert_close(parts[1], expected.seasonal)
    assert_close(rebuild(*parts)[6:-6], values[6:-6])


@pytest.mark.parametrize("model", MODELS)
def test_forecast_extends_the_line_and_repeats_the_season(model):
    values = dataset("elnino")[:127]
    found = rows(ts.forecast(frame(x=values), 30, period=12, model=model))
    expected, ahead = classical(values, model, 12), np.arange(127, 157)
    line, season = line_through(expected.trend)(ahead), expected.seasonal[ahead % 12]
    assert list(found[0]) == ["id", "time", "forecast"]
    assert [row["time"] for row in found] == list(ahead)
    assert_close(column(found, "forecast"), line * season if model in MODELS[1:3] else line + season)


def test_a_period_of_one_forecasts_a_plain_line():
    assert_close(column(rows(ts.forecast(frame(x=[1, 3, 5]), 2, period=1)), "forecast"), [7, 9])


@pytest.mark.parametrize("alpha", [0.01, 0.3, 1])
def test_exponential_smoothing_agrees_with_pandas(alpha):
    series = {name: dataset(name) for name in ("nile", "co2")}
    found = rows(ts.forecast(frame(series), 2, alpha=alpha))
    for name, values in series.items():
        level = pd.Series(values).ewm(alpha=alpha, adjust=False).mean().iloc[-1]
        assert_close(column(found, "forecast", name), [level, level])


def test_one_huge_value_does_not_blur_the_trend_elsewhere():
    values = np.r_[1e18, np.arange(1.0, 100)]
    assert_close(column(rows(ts.decompose(frame(x=values), 4)), "trend")[3:-2], values[3:-2])


@pytest.mark.parametrize(
    ("values", "options", "message"),
    [
        (range(1, 8), {}, "series bad is too short for two periods: it has 7 points and needs 8"),
        (range(8), {"model": "multiplicative"}, "series bad has the value 0.0, but the multiplicative"),
        (range(-1, 8), {"model": "mixed-multiplicative"}, "series bad has the value -1.0"),
        (2.0 ** np.arange(20), {"model": "multiplicative", "cycle": True}, "series bad has a trend line"),
    ],
)
def test_a_series_that_does_not_suit_is_named(values, options, message):
    with pytest.raises(InputError, match=message):
        ts.decompose(frame(good=range(10, 30), bad=values), 4, **options)
