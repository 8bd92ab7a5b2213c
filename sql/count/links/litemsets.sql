{# The links within a step, from the `inclusions` of litemsets. Each leads from an occurrence of the litemset's last item
   but one to the first transaction, there or later, that includes the whole litemset. Under a max_gap, only there. #}
{% hands_on litemset_links %}
{% from "count/masks.sql" import block_of with context %}
{% from "pattern.sql" import link %}

{# An inclusion serves each occurrence since the `previous` one. #}
{% call table("litemset_links", per_shard=true) %}
select {{ engine.pack(link("pattern_id", 1), "origin") }} as link_key, occurrence as next_occurrence,
    bit_or({{ engine.customer_bit("customer") }}) as mask,
    case when {{ option.with_blocks }} then {{ block_of("min(customer)") }} end as block
from (
    select pattern_id, customer, occurrence, cast(unnest(generate_series(previous + 1, prefix_occurrence)) as int) as origin
    from (
        select *, case when {{ option.contiguous }} then prefix_occurrence - 1 else coalesce(
            lag(prefix_occurrence) over (partition by pattern_id, customer order by prefix_occurrence),
            prefix_occurrence - prefix_nth
        ) end as previous
        from {{ t.inclusions }} as inclusions
    ) as stretches
) as origins
group by 1, 2
{% endcall %}
