{# What the methods share that fit a model (see fits.sql). Import this `with context`. #}
{% set ORDER_RULES = [("ar is not null and max_ar is not null", "'Give ar or max_ar, not both.'")] %}

{# xs[at], less what the AR coefficients `weights` predict of it. #}
{% macro unexplained(weights, at) -%}
xs[{{ at }}] - coalesce(list_sum(list_transform({{ weights }}, lambda weight, back: weight * xs[{{ at }} - back])), 0)
{%- endmacro %}

{% macro fit(p, q="0", most="null", prefix="") %}
{% call table(prefix ~ "fits") %}
from {{ shared("timeseries/fits.sql", p=p, q=q, most=most, points=t[prefix ~ "points"] | literal, series=t[prefix ~ "series"] | literal) }}
{% endcall %}
{% endmacro %}

{% macro fit_arma() %}
{{ fit("try_cast(ar as bigint)", "coalesce(try_cast(ma as bigint), 0)", "max_ar::bigint") }}
{% endmacro %}
