{# The classical decomposition. `smoothed` adds to each point the centred moving average, NULL at both ends;
   `seasons` has a row per (series, phase), and `lines` the least-squares line through each average. #}
{% from "timeseries/series.sql" import refuse, too_short with context %}

{# `scales` is true where the season multiplies the trend; `ratios`, where any component does. #}
{% macro components(scales, ratios) %}
{% call table("periodic") %}
select s.id, s.n
from {{ t.series }} s
where case
    when s.n < 2 * period::bigint then {{ too_short("2 * period::bigint", "'for two periods'") }}
    when {{ ratios }} and s.low <= 0
        then {{ refuse("' has the value ' || s.low || ', but the ' || model || ' model needs positive values'") }}
    else true
end
{% endcall %}

{# An even period takes one point more, and halves the two outer weights. #}
{% set half = "period::bigint // 2" %}
{% call table("smoothed") %}
select p.id, p.time, p.value, p.i, p.i % period::bigint as phase,
    case when p.i >= {{ half }} and p.i < s.n - {{ half }} then (
        sum(p.value) over (in_time rows between {{ half }} preceding and {{ half }} following)
        - if(period::bigint % 2 = 0, lag(p.value, {{ half }}) over in_time + lead(p.value, {{ half }}) over in_time, 0) / 2
    ) / period::bigint end as average
from {{ t.points }} p
join {{ t.periodic }} s on s.id = p.id
window in_time as (partition by p.id order by p.i)
{% endcall %}

{% call view("seasons") %}
select id, phase, if({{ scales }}, effect / avg(effect) over whole, effect - avg(effect) over whole) as seasonal
from (
    select id, phase, avg(if({{ scales }}, value / average, value - average)) as effect
    from {{ t.smoothed }}
    group by id, phase
)
window whole as (partition by id)
{% endcall %}

{% call view("lines") %}
select id, count(*) as n, regr_intercept(average, i) as intercept, regr_slope(average, i) as slope
from {{ t.smoothed }}
group by id
{% endcall %}
{% endmacro %}
