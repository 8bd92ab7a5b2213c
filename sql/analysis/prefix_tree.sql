{# From prefixes and their counts: a row for each box of the report's tree, parents first. #}
{% from "labels.sql" import all_but_last_step with context %}
select k.label, parent.label as parent, k.support_count, r.pattern is null as in_result
from {{ t.prefixes }} as p
join {{ t.known }} as k on k.pattern = p.pattern
left join {{ t.known }} as parent on parent.pattern = {{ all_but_last_step("p.pattern") }}
left join {{ t.requested }} as r on r.pattern = p.pattern
order by p.n_steps, k.support_count desc, {{ item_order("k.label") }}
