{# ts_arma: a row per series, with the coefficients of x[t] = sum phi x[t-i] + e[t] + sum theta e[t-j].
   An exact fit has no AIC. #}
{% from "timeseries/fit.sql" import ORDER_RULES, fit_arma with context %}
{% from "timeseries/series.sql" import read_series with context %}

{% call define(
    "ts_arma", ["source"], timeseries.arma,
    "Fits an AR, MA or ARMA model to each series.", "from ts_arma('sales', ar := 2, ma := 1)"
) %}
{{ read_series(ORDER_RULES) }}
{{ fit_arma() }}
select id, mean, phi, theta, sigma2, n_rows * ln(nullif(sigma2, 0)) + 2 * (p + q) as aic
from {{ t.fits }}
order by id
{% endcall %}
