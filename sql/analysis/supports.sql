{# From matches: each asked pattern with the result's columns, also if no sequence has it. #}
{% call view("supports") %}
select a.label, coalesce(c.support_count, 0) as support_count,
    coalesce(c.support_count, 0) / (select cast(greatest(count(distinct id), 1) as double) from {{ t.source }} as e) as support,
    a.n_steps, a.n_items, a.pattern, a.node
from {{ t.asked }} as a
left join (select node, count(*) as support_count from {{ t.matches }} as matches group by node) as c on c.node = a.node
{% endcall %}
