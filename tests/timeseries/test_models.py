import numpy as np
import pytest
from statsmodels.tsa.ar_model import AutoReg, ar_select_order
from statsmodels.tsa.arima.estimators.hannan_rissanen import hannan_rissanen
from statsmodels.tsa.arima.model import ARIMA

from seqmine_sql import InputError
from seqmine_sql import timeseries as ts
from tests.timeseries.support import EXAMPLES, assert_close, column, dataset, frame, rows, simulate

DISTANCES = ["euclidean", "residual_offset", "mahalanobis", "mann"]


@pytest.fixture(scope="module")
def series():
    return {name: dataset(name) for name in ("sunspots", "nile", "elnino", "realgdp", "unemp", "infl")}


def autoreg(values, order):
    return AutoReg(values - values.mean(), order, trend="n").fit()


def test_the_sunspot_example():
    [fit] = rows(ts.arma(frame(x=dataset("sunspots")), 2))
    assert list(fit) == ["id", "mean", "phi", "theta", "sigma2", "aic"]
    assert_close(fit["phi"], EXAMPLES["ar_sunspots"]["phi"])


@pytest.mark.parametrize("order", [1, 2, 9, 20])
def test_ar_agrees_with_statsmodels(series, order):
    found = rows(ts.arma(frame(series), order))
    assert [fit["id"] for fit in found] == sorted(series)
    for fit in found:
        expected = autoreg(series[fit["id"]], order)
        assert_close(fit["phi"], expected.params)
        assert_close([fit["mean"], fit["sigma2"]], [series[fit["id"]].mean(), expected.sigma2])
        assert_close(fit["aic"], expected.nobs * np.log(expected.sigma2) + 2 * order)
        assert fit["theta"] == []


@pytest.mark.parametrize(("max_ar", "most"), [(None, 12), (3, 3), (20, 20)])
def test_aic_picks_the_order_that_statsmodels_does(series, max_ar, most):
    series = {**series, "noise": simulate([], [], 200, seed=1)}
    for fit in rows(ts.arma(frame(series), max_ar=max_ar)):
        values = series[fit["id"]]
        lags = ar_select_order(values - values.mean(), most, ic="aic", trend="n").ar_lags or []
        assert_close(fit["phi"], autoreg(values, len(lags)).params if lags else [])


@pytest.mark.parametrize(("ar", "ma"), [(0, 1), (1, 1), (2, 3), (3, 1), (13, 1)])
def test_ma_terms_agree_with_hannan_rissanen(series, ar, ma):
    for fit in rows(ts.arma(frame(series), ar, ma)):
        expected, more = hannan_rissanen(series[fit["id"]], ar, ma, unbiased=False)
        n_rows = len(more.resid)
        assert_close(fit["phi"], expected.ar_params, atol=1e-7)
        assert_close(fit["theta"], expected.ma_params, atol=1e-7)
        assert_close(fit["sigma2"], expected.sigma2 * (n_rows - ar - ma) / n_rows, rtol=1e-7)


def test_a_planted_arma_is_recovered():
    [fit] = rows(ts.arma(frame(x=simulate([0.5, -0.4], [0.6], 20_000, seed=0)), 2, 1))
    assert_close([*fit["phi"], *fit["theta"], fit["sigma2"]], [0.5, -0.4, 0.6, 1], atol=0.04)


def test_aic_picks_the_ar_order_beside_ma_terms(series):
    found = rows(ts.arma(frame(series), ma=1, max_ar=5))
    assert len({len(fit["phi"]) for fit in found}) > 1
    for fit in found:
        values = series[fit["id"]]
        candidates = [hannan_rissanen(values, ar, 1, unbiased=False) for ar in range(6)]
        scores = [len(m.resid) * np.log(m.resid @ m.resid) + 2 * ar for ar, (_, m) in enumerate(candidates)]
        assert_close(fit["phi"], candidates[np.argmin(scores)][0].ar_params, atol=1e-7)


@pytest.mark.parametrize("order", [1, 9])
def test_ar_forecasts_and_intervals_agree_with_statsmodels(series, order):
    found = rows(ts.forecast(frame(series), 15, ar=order))
    for name, values in series.items():
        expected = autoreg(values, order).get_prediction(len(values), len(values) + 14)
        limits = np.c_[column(found, "lower", name), column(found, "upper", name)]
        assert_close(column(found, "forecast", name), expected.predicted_mean + values.mean(), rtol=1e-7)
        assert_close(limits, expected.conf_int() + values.mean(), rtol=1e-7)


@pytest.mark.parametrize("orders", [{"ar": 0}, {"ar": 0, "ma": 2}, {"ar": 2, "ma": 3}, {"max_ar": 1}, {}])
def test_arma_forecasts_agree_with_a_kalman_filter_on_the_same_model(orders):
    values = 50 + simulate([0.6, -0.3], [0.5, 0.2], 600, seed=3)
    [fit] = rows(ts.arma(frame(x=values), **orders))
    found = rows(ts.forecast(frame(x=values), 8, **orders))
    model = ARIMA(values - fit["mean"], order=(len(fit["phi"]), 0, len(fit["theta"])), trend="n")
    expected = model.filter([*fit["phi"], *fit["theta"], fit["sigma2"]]).get_forecast(8)
    assert_close(column(found, "forecast"), expected.predicted_mean + fit["mean"], rtol=1e-6)
    assert_close(column(found, "upper"), expected.conf_int()[:, 1] + fit["mean"], rtol=1e-6)


def test_ma_terms_that_are_not_invertible_do_not_forecast():
    series = {seed: simulate([], [-1.5, 0.56], 40, seed) for seed in range(10)}
    fits = rows(ts.arma(frame(series), 0, 2))
    sound = {fit["id"] for fit in fits if max(abs(np.roots([1, *fit["theta"]]))) < 1}
    assert 0 < len(sound) < len(series)
    assert len(ts.forecast(frame({seed: series[seed] for seed in sound}), 1, ar=0, ma=2)) == len(sound)
    for seed in series.keys() - sound:
        with pytest.raises(InputError, match=f"series {seed} gets MA terms that are not invertible"):
            ts.forecast(frame({seed: series[seed]}), 1, ar=0, ma=2)


@pytest.mark.parametrize("orders", [{"ar": 3}, {"ar": 1, "ma": 1}, {}])
def test_offset_and_scale_leave_the_coefficients_alone(orders):
    values = np.round(dataset("sunspots"))
    series = {"a": values, "far": values + 1e15, "tiny": values * 1e-95, "vast": values * 1e95}
    first, *others = rows(ts.arma(frame(series), **orders))
    for fit, scale in zip(others, [1, 1e-95, 1e95], strict=True):
        assert_close(fit["phi"] + fit["theta"], first["phi"] + first["theta"])
        assert_close(fit["sigma2"] / scale**2, first["sigma2"])


def test_a_close_fit_keeps_its_small_variance():
    values = np.sin(np.arange(400) * np.pi / 10) + np.random.default_rng(0).normal(size=400) * 1e-8
    [fit] = rows(ts.arma(frame(x=values), 2))
    assert_close(fit["sigma2"], autoreg(values, 2).sigma2, rtol=1e-5, atol=0)


def test_an_exact_fit_takes_the_least_order_and_has_no_aic():
    [fit] = rows(ts.arma(frame(x=np.sin(np.arange(400) * np.pi / 10))))
    assert_close(fit["phi"], [2 * np.cos(np.pi / 10), -1])
    assert (fit["sigma2"], fit["aic"]) == (0, None)


def test_a_nearly_singular_fit_is_right_or_refused():
    outcomes = set()
    for noise in 10.0 ** np.arange(-9, -1):
        values = np.sin(np.arange(400) * np.pi / 10) + np.random.default_rng(0).normal(size=400) * noise
        try:
            [fit] = rows(ts.arma(frame(x=values), 5))
        except InputError as error:
            assert "series x is too regular for ar = 5" in str(error)
            outcomes.add("refused")
        else:
            assert_close(fit["phi"], autoreg(values, 5).params, atol=1e-5)
            outcomes.add("right")
    assert outcomes == {"right", "refused"}


@pytest.mark.parametrize(
    ("values", "orders", "message"),
    [
        ([0.1] * 50, {}, "series bad is constant"),
        ([1, 5, 2, 4], {"ar": 2}, "series bad is too short for this model: it has 4 points and needs 5"),
        ([1, 5, 2], {}, "series bad is too short"),
        ([1, 5, 2, 4, 9], {"ar": 1, "ma": 1}, "series bad is too short"),
        ([1, -1] * 20, {"ar": 2}, "series bad is too regular"),
        (range(50), {"ar": 3}, "series bad is too regular"),
    ],
)
def test_a_series_that_cannot_be_fitted_is_named(values, orders, message):
    with pytest.raises(InputError, match=message):
        ts.arma(frame(good=dataset("nile"), bad=values), **orders)


def test_an_exploding_forecast_is_an_error():
    with pytest.raises(InputError, match="series x has a forecast that grows past all bounds"):
        ts.forecast(frame(x=(-3.0) ** np.arange(30)), 2000, ar=1)


def test_the_distance_example():
    example = EXAMPLES["ar_distances"]
    [found] = rows(ts.ar_distance(frame(x=example["test"]), frame(y=example["reference"]), example["order"]))
    assert found == pytest.approx({"id": "x", "reference_id": "y", **example["squared"]})


def test_distances_mean_what_they_claim(series):
    found = rows(ts.ar_distance(frame(series), ar=3))
    assert len(found) == len(series) ** 2
    fits = {name: autoreg(values, 3) for name, values in series.items()}
    for row in found:
        x, y = fits[row["id"]], fits[row["reference_id"]]
        d = x.params - y.params
        borrowed = np.convolve(x.model.endog, [1, *-y.params], "valid")
        wald = [d @ np.linalg.solve(fit.cov_params(), d) for fit in (y, x)]
        expected = [d @ d, borrowed @ borrowed - x.resid @ x.resid, *wald]
        assert_close([row[name] for name in DISTANCES], expected, rtol=1e-6, atol=1e-6)


def test_a_distance_over_an_exact_fit_is_null():
    [found] = rows(ts.ar_distance(frame(x=dataset("nile")), frame(exact=[1, -1] * 10), 1))
    assert [name for name in DISTANCES if found[name] is None] == ["mahalanobis"]
