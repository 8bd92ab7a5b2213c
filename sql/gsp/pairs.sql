{# L2, from L1 in `large` and the kernel's `large_pairs`. C2 is never built.
   Leaving out an item with its own ancestor here keeps them apart in every later step, by pruning. #}
{% hands_on large, best, threshold %}
{% from "pattern.sql" import filters_met, same_step, symbol_of with context %}

{% call view("counted") %}
select pairs.prefix, b.id as suffix, pairs.extension, cast(null as int) as link,
    2 - {{ same_step("pairs.extension") }} as n_steps, 2 as n_items, {{ filters_met("a", "pairs.extension", "b") }} as filters_met,
    pairs.support_count, pairs.summary
from {{ t.large_pairs }} as pairs
join {{ t.large }} as a on a.id = pairs.prefix
join {{ t.large }} as b on b.id = {{ symbol_of("pairs.extension") }}
where {{ option.max_items }} > 1
{% endcall %}

{% call when(on.taxonomy) %}
{% call view("counted") %}
select * from {{ t.counted }} as c
where n_steps = 2 or not exists (
    select 1 from {{ t.lineage }} as lineage
    where least(lineage.symbol, lineage.ancestor) = c.prefix and greatest(lineage.symbol, lineage.ancestor) = c.suffix
)
{% endcall %}
{% endcall %}

{% include "gsp/large.sql" %}
