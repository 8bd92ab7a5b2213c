{# Fits ARMA(p, q) to each series less its mean: a row per series. `p` may be null, and is then chosen from 0 to `most`.
   AR terms alone are plain least squares. With MA terms it is Hannan-Rissanen: the residuals of a long AR stand in for
   the unseen innovations. #}
{% from "timeseries/fit.sql" import unexplained %}
{% from "timeseries/least_squares.sql" import least_squares %}
{% from "timeseries/series.sql" import as_lists, refuse, too_short with context %}
{{ reads("points", "series") }}
{% set p, q, most = given.p, given.q, given.most %}

{# Regress x[t] on q innovations, then on p earlier values. `zs` is the values followed by the innovations. #}
{% macro regression(table) -%}
(
    select *, if(q = 0, p, long_order + q) as skipped, n - skipped as n_rows, list_concat(
        list_transform(range(q), lambda back: n + skipped - long_order - back),
        list_transform(range(p), lambda back: skipped - back),
        [skipped + 1]
    ) as starts
    from {{ table }}
)
{%- endmacro %}

{# Subtracting the first value before the mean keeps a large offset from costing digits. #}
{% call view("centred") %}
select s.id, s.n, s.p, s.q, s.long_order, s.ys[1] + s.shift as mean,
    list_transform(s.ys, lambda y: (y - s.ys[1]) - s.shift) as zs
from (
    select *, list_avg(list_transform(ys, lambda y: y - ys[1])) as shift, {{ q }} as q,
        greatest(floor(ln(n) ** 2)::bigint, 2 * {{ p }}, 2 * q) as long_order,
        coalesce({{ p }}, least(coalesce({{ most }}, 12), n // 4, case when q > 0 then long_order // 2 end)) as p,
        greatest(if(q = 0, p, long_order + q) + p + q + 1, if({{ p }} is null, 4, 2)) as needed
    from {{ as_lists() }}
) s
where case
    when s.n < s.needed then {{ too_short("s.needed", "'for this model'") }}
    when s.low = s.high then {{ refuse("' is constant, so no model can be fitted to it'") }}
    else true
end
{% endcall %}

{# The long AR solves the Yule-Walker equations by Levinson's recursion. #}
{% call when(q ~ " > 0") %}
{% call view("centred") %}
select id, n, p, q, long_order, mean,
    list_concat(xs, list_transform(range(long_order + 1, n + 1), lambda now: {{ unexplained("long_phi", "now") }})) as zs
from (
    select *, list_reduce(range(1, long_order + 1), lambda known, m: list_transform(
        [(r[m + 1] - list_dot_product(known, list_reverse(r[2:m]))) / (r[1] - list_dot_product(known, r[2:m]))],
        lambda reflection: list_append(list_transform(known, lambda a, j: a - reflection * known[m - j]), reflection)
    )[1], []::double[]) as long_phi
    from (
        select * rename (zs as xs), list_reduce(range(long_order + 1),
            lambda sums, back: list_append(sums, list_dot_product(zs[:n - back], zs[back + 1:])), []::double[]) as r
        from {{ t.centred }}
    )
)
{% endcall %}
{% endcall %}

{# One sweep at the highest order passes through all the lower ones, on the same rows.
   The floor makes exact fits tie, so that the smallest wins and not the luckiest in rounding. #}
{% call when(p ~ " is null") %}
{% call view("centred") %}
select id, n, coalesce(list_position(scores, list_min(scores)) - 1, 0) as p, q, long_order, mean, zs
from (
    select *, list_transform(squares[q + 1:], lambda rss, place:
        case when rss is not null then n_rows * ln(greatest(rss, 1e-13 * total_squares, 1e-300)) + 2 * place end) as scores
    from ({{ least_squares(regression(t.centred)) | indent(4) }})
)
{% endcall %}
{% endcall %}

{# The sweep finds a small residual as a difference of large sums, so a close fit's is summed afresh.
   One within rounding of zero is zero. #}
select s.id, s.n, s.p, s.q, s.n_rows, s.mean, s.zs[:s.n] as xs, flatten(s.gram) as gram,
    s.coefficients[s.q + 1:] as phi, s.coefficients[:s.q] as theta,
    if(s.rss > 1e-20 * s.total_squares, s.rss / s.n_rows, 0) as sigma2
from (
    select *, case
        when squares[-1] > 1e-5 * total_squares then squares[-1]
        else list_sum(list_transform(range(n_rows), lambda now: (zs[starts[-1] + now]
            - coalesce(list_sum(list_transform(coefficients, lambda weight, c: weight * zs[starts[c] + now])), 0)) ** 2))
    end as rss
    from ({{ least_squares(regression(t.centred)) | indent(4) }})
) s
where case
    when s.squares[-1] is null
        then {{ refuse("' is too regular for ar = ' || s.p || ' and ma = ' || s.q || ': its lags determine one another. Lower the order'") }}
    else true
end
