{# Pass 2, straight from the `openings` of L1: `pair_counts` has the large pairs, as a prefix and an extension.
   Within a step, the items ascend. #}
{% hands_on pair_counts %}
{% from "count/windows/ranges.sql" import pattern_of, supports with context %}
{% from "pattern.sql" import extension, min_count, same_step with context %}
{% set a, together = pattern_of("openings.opening"), same_step("openings.opening") %}

{% call view("supporters", per_shard=true) %}
select {{ a }} as prefix, {{ extension("b.symbol", together) }} as extension, b.block, b.customer_bit
from {{ t.openings }} as openings
join {{ t.item_windows }} as b on b.word = openings.word
where (openings.mask & b.mask) <> 0 and {{ in_batch(a) }}
    and ({{ together }} = 0 or b.symbol > {{ a }}) and ({{ together }} = 1 or {{ option.max_steps }} > 1)
{% endcall %}

{% call table("pair_counts") %}
select * from ({{ supports(t.supporters, "prefix, extension") }}) as counts where support_count >= {{ min_count() }}
{% endcall %}
