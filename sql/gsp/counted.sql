{# The candidates that reach the threshold. #}
{% from "pattern.sql" import min_count with context %}

{% call view("counted") %}
select c.prefix, c.suffix, c.code, c.link, c.n_steps, c.n_items, c.marks, n.support_count, n.witness
from {{ t.counts }} as n
join {{ t.candidates }} as c on c.id = n.id
where n.support_count >= {{ min_count() }}
{% endcall %}
