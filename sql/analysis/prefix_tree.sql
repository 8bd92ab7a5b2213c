{# From prefixes and their `known` counts: a row for each box of the report's tree, parents first. #}
select known.label, parent.label as parent, known.support_count, requested.pattern is null as in_result
from {{ t.prefixes }} as p
join {{ t.known }} as known on known.pattern = p.pattern
left join {{ t.known }} as parent on parent.pattern = {{ engine.all_but_last_step("p.pattern") }}
left join {{ t.requested }} as requested on requested.pattern = p.pattern
order by p.n_steps, known.support_count desc, {{ item_order("known.label") }}
