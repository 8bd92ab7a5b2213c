{# ts_forecast: a row per (series, step ahead). The method follows from the arguments: `period` extends the
   trend line and repeats the season, `alpha` smooths exponentially, and otherwise an ARMA model runs on. #}
{% from "timeseries/components.sql" import components with context %}
{% from "timeseries/fit.sql" import ORDER_RULES, fit_arma, unexplained with context %}
{% from "timeseries/series.sql" import read_series, refuse, too_short with context %}
{% from "timeseries/spacing.sql" import future_times with context %}

{% call define(
    "ts_forecast", ["source"], timeseries.forecast,
    "Forecasts each series by ARMA, by trend and season, or by exponential smoothing.",
    "from ts_forecast('sales', horizon := 6, period := 12)"
) %}
{{ read_series(ORDER_RULES + [
    ("(coalesce(ar::varchar, ma::varchar, max_ar::varchar) is not null)::int + (period is not null)::int + (alpha is not null)::int > 1",
        "'Choose one method: ar and ma, or period, or alpha.'"),
    ("model is not null and period is null", "'model goes with period.'"),
]) }}
{{ fit_arma() }}

{# The last innovations come from running the model over the series, which forgets its zero start only
   if the MA part is invertible: if stepping Levinson's recursion down meets no reflection of 1 or more.
   By the same forgetting, the last 10,000 points are enough. Lists here are newest first. #}
{% call view("origins") %}
select s.id, s.mean, s.sigma2, s.phi, s.theta, list_transform(range(s.p), lambda back: xs[s.n - back]) as recent,
    case
        when s.q = 0 then []
        when list_reduce(range(s.q, 0, -1), lambda known, m: case when abs(known[m]) < 1 then
            list_transform(known[:m - 1], lambda a, j: (a - known[m] * known[m - j]) / (1 - known[m] ** 2)) end, s.theta) is null
            then {{ refuse("' gets MA terms that are not invertible, so they cannot forecast it. Lower ma'") }}
        else list_reduce(
            list_transform(range(greatest(s.p, s.n - 10000) + 1, s.n + 1), lambda now: {{ unexplained("s.phi", "now") }}),
            lambda errors, shock: list_prepend(shock - list_dot_product(s.theta, errors), errors[:-2]),
            list_resize([]::double[], s.q, 0))
    end as innovations
from {{ t.fits }} s
{% endcall %}

{# The psi weights are the same recursion's response to a single unit innovation. #}
{% set start %}
select id, 0 as h, mean, sigma2, phi, theta, null::double as x, recent, innovations, 1::double as psi,
    list_resize([1::double], len(phi), 0) as recent_psi, list_resize([1::double], len(theta), 0) as impulse,
    0::double as psi_squares
from {{ t.origins }}
{% endset %}
{% call(previous) repeat("steps", start) %}
select s.id, s.h + 1, s.mean, s.sigma2, s.phi, s.theta,
    list_dot_product(s.phi, s.recent) + list_dot_product(s.theta, s.innovations) as next_x,
    list_prepend(next_x, s.recent)[:-2], list_prepend(0, s.innovations)[:-2],
    list_dot_product(s.phi, s.recent_psi) + list_dot_product(s.theta, s.impulse) as next_psi,
    list_prepend(next_psi, s.recent_psi)[:-2], list_prepend(0, s.impulse)[:-2], s.psi_squares + s.psi * s.psi
from {{ previous }} s
where s.h < horizon::bigint
{% endcall %}

{% call view("forecasts") %}
select id, h, forecast, forecast - margin as lower, forecast + margin as upper
from (
    select s.id, s.h, s.mean + s.x as forecast, case
        when isfinite(s.x + s.sigma2 * s.psi_squares) then 1.959963984540054 * sqrt(s.sigma2 * s.psi_squares)
        else {{ refuse("' has a forecast that grows past all bounds. Lower horizon'") }}
    end as margin
    from {{ t.steps }} s
    where s.h > 0
)
{% endcall %}

{% set scales = "coalesce(model in ('multiplicative', 'mixed-additive'), false)" %}
{% call when("period is not null") %}
{{ components(scales, "model <> 'additive'") }}
{% call view("forecasts") %}
select l.id, l.h, if({{ scales }}, l.line * s.seasonal, l.line + s.seasonal) as forecast
from (
    select id, h, n - 1 + h as i, intercept + slope * i as line from {{ t.lines }}, range(1, horizon::bigint + 1) f(h)
) l
join {{ t.seasons }} s on s.id = l.id and s.phase = l.i % period::bigint
{% endcall %}
{% endcall %}

{# The level's recursion, unrolled into one weighted sum. #}
{% call when("alpha is not null") %}
{% call view("forecasts") %}
select l.id, f.h, l.forecast
from (
    select p.id,
        s.low + sum(if(p.i = 0, 1, alpha::double) * (1 - alpha::double) ** (s.n - 1 - p.i) * (p.value - s.low)) as forecast
    from {{ t.points }} p
    join {{ t.series }} s on s.id = p.id
    where case when s.n < 2 then {{ too_short("2", "'to tell its next time'") }} else true end
    group by p.id, s.low
) l, range(1, horizon::bigint + 1) f(h)
{% endcall %}
{% endcall %}

select s.id, case
        when s.time is not null then s.time
        else {{ refuse("' runs past the range of its time column, ' || typeof(s.time) || '. Cast that to a wider type'") }}
    end as time,
    f.* exclude (id, h)
from {{ t.forecasts }} f
join ({{ future_times("horizon::bigint") | indent(4) }}) s on s.id = f.id and s.h = f.h
order by s.id, s.h
{% endcall %}
