{# Links within a step, from the holders of the litemsets: from an occurrence of the prefix's last item
   to the first transaction, there or later, that includes the whole litemset. Under a max_gap, only there. #}
{% from "bits.sql" import pack %}
{% from "count/blocks.sql" import block_of, seat_bit with context %}
{% from "count/shards.sql" import shard_of with context %}

{# The window is slow, and only an item that recurs in the sequence needs it. #}
{% call table("links") %}
select {{ pack("2 * node + 1", "from_spot") }} as link_key, spot as next_spot, bit_or({{ seat_bit("seat") }}) as mask,
    case when {{ option.contiguous }} then {{ block_of("min(seat)") }} end as block{{ shard_of("origins") }}
from (
    select node, seat, spot, from_spot{{ shard_of("h") }} from {{ t.holders }} as h where {{ option.contiguous }} or from_recurrence = 0
    union all
    select node, seat, spot, cast(unnest(generate_series(previous + 1, from_spot)) as int){{ shard_of("stretches") }}
    from (
        select h.node, h.seat, h.spot, h.from_spot{{ shard_of("h") }},
            coalesce(lag(h.from_spot) over (partition by h.node, h.seat{{ shard_of("h") }} order by h.from_spot),
                h.from_spot - h.from_recurrence) as previous
        from {{ t.holders }} as h
        where h.from_recurrence > 0 and not {{ option.contiguous }}
    ) as stretches
) as origins
group by 1, 2{{ shard_of("origins") }}
{% endcall %}
