{# From gaps: how long it takes to get to each `step` of a pattern, from the one before. #}
{% hands_on quantiles %}

{% call view("quantiles") %}
select node, step, quantile_disc(gap, 0.5) as median_gap, quantile_disc(gap, 0.9) as p90_gap
from {{ t.gaps }} as gaps
group by node, step
{% endcall %}
