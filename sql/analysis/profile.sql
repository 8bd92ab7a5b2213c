{# From matches and gaps: each pattern's support, and how long its steps take.
   `as_duration` turns a difference of stamps into what users see. Gaps are null where nothing matches. #}
{% from "analysis/lists.sql" import begun, collected with context %}
{% include "analysis/supports.sql" %}

{% call view("quantiles") %}
select node, step, quantile_disc(gap, 0.5) as median_gap, quantile_disc(gap, 0.9) as p90_gap
from {{ t.gaps }} as gaps
group by node, step
{% endcall %}

{% call table("answer") %}
select s.label, s.support_count, s.support, s.n_steps, s.n_items, s.pattern,
    case when s.n_steps = 1 then {{ begun() }} else g.median_gaps end as median_gaps,
    case when s.n_steps = 1 then {{ begun() }} else g.p90_gaps end as p90_gaps,
    s.node as __place
from {{ t.supports }} as s
left join (
    select q.node, {{ collected(as_duration("q.median_gap"), "q.step") }} as median_gaps,
        {{ collected(as_duration("q.p90_gap"), "q.step") }} as p90_gaps
    from {{ t.quantiles }} as q
    group by q.node
) as g on g.node = s.node
{% endcall %}
