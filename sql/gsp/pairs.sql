{# The large 2-sequences, from the kernel's pair_counts.
   Leaving out an item with its own ancestor here keeps them apart in every later step, by pruning. #}
{% from "pattern.sql" import marks with context %}

{% call view("counted") %}
select n.symbol as prefix, b.id as suffix, n.code, cast(null as int) as link,
    2 - n.code % 2 as n_steps, 2 as n_items, {{ marks("a", "n.code", "b.marks") }} as marks,
    n.support_count, n.witness
from {{ t.pair_counts }} as n
join {{ t.large }} as a on a.id = n.symbol
join {{ t.large }} as b on b.id = cast(n.code // 2 as int)
{% endcall %}

{% call when(on.taxonomy) %}
{% call view("counted") %}
select * from {{ t.counted }} as c
where n_steps = 2 or not exists (
    select 1 from {{ t.lineage }} as l
    where least(l.symbol, l.ancestor) = c.prefix and greatest(l.symbol, l.ancestor) = c.suffix
)
{% endcall %}
{% endcall %}

{% include "gsp/large.sql" %}
