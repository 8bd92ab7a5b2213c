{# From matches: each asked pattern with the result's columns, also if no sequence has it. #}
{% hands_on supports %}

{% call view("supports") %}
select asked.label, coalesce(counts.n, 0) as support_count,
    coalesce(counts.n, 0) / (select cast(greatest(count(distinct id), 1) as double) from {{ t.source }} as bought) as support,
    asked.n_steps, asked.n_items, asked.pattern, asked.node
from {{ t.asked }} as asked
left join (select node, count(*) as n from {{ t.matches }} as matches group by node) as counts on counts.node = asked.node
{% endcall %}
