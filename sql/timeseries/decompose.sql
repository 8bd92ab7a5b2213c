{# ts_decompose: a row per point, with its trend, season and remainder.
   The trend is the moving average; with `cycle`, that is split into a line and what is left of it. #}
{% from "timeseries/components.sql" import components with context %}
{% from "timeseries/series.sql" import read_series, refuse with context %}

{% call define(
    "ts_decompose", ["source"], timeseries.decompose,
    "Splits each series into trend, season and remainder.", "from ts_decompose('sales', period := 12)"
) %}
{{ read_series() }}
{{ components("model in ('multiplicative', 'mixed-additive')", "model <> 'additive'") }}

{% call view("parts") %}
select p.id, p.time, p.value, p.average as trend, s.seasonal,
    case model
        when 'additive' then p.value - p.average - s.seasonal
        when 'multiplicative' then p.value / (p.average * s.seasonal)
        when 'mixed-additive' then p.value - p.average * s.seasonal
        else (p.value - s.seasonal) / p.average
    end as remainder,
    p.i
from {{ t.smoothed }} p
join {{ t.seasons }} s on s.id = p.id and s.phase = p.phase
{% endcall %}

{% call when("try_cast(cycle as boolean)") %}
{% call view("parts") %}
select s.id, s.time, s.value, s.line as trend, s.seasonal, s.remainder,
    case
        when model = 'additive' then s.trend - s.line
        when s.line > 0 or s.trend is null then s.trend / s.line
        else {{ refuse("' has a trend line that falls to zero, so its cycle is no ratio; use the additive model'") }}
    end as "cycle",
    s.i
from (select p.*, l.intercept + l.slope * p.i as line from {{ t.parts }} p join {{ t.lines }} l on l.id = p.id) s
{% endcall %}
{% endcall %}

select * exclude (i) from {{ t.parts }} order by id, i
{% endcall %}
