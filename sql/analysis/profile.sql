{# From matches and gaps: each pattern's support, and how long its steps take.
   `as_duration` turns a difference of stamps into what users see. Gaps are null where nothing matches. #}
{% hands_on answer %}
{% include "analysis/supports.sql" %}
{% include "analysis/quantiles.sql" %}

{% call table("answer") %}
select label, support_count, support, n_steps, n_items, supports.pattern,
    case when n_steps = 1 then [] else median_gaps end as median_gaps,
    case when n_steps = 1 then [] else p90_gaps end as p90_gaps,
    supports.node as __ordinal
from {{ t.supports }} as supports
left join (
    select node, list({{ as_duration("quantiles.median_gap") }} order by step) as median_gaps,
        list({{ as_duration("quantiles.p90_gap") }} order by step) as p90_gaps
    from {{ t.quantiles }} as quantiles
    group by node
) as gaps on gaps.node = supports.node
{% endcall %}
