{# After pass 2, only the symbols of large pairs matter. Each of their occurrences gets a spot, which stands for
   "the nth occurrence, in this block". The spots of a symbol are numbered from 1, without holes. #}
{% from "count/blocks.sql" import block_of with context %}
{% from "count/shards.sql" import same_shard, shard_of with context %}

{% call table("occurrences") %}
select o.*, s.base + greatest(o.recurrence, 1) as spot
from {{ t.occurrences }} as o
join (
    select symbol, block, cast(sum(n) over (partition by symbol order by block) - n as int) as base{{ shard_of("depths") }}
    from (
        select symbol, {{ block_of("seat") }} as block, greatest(max(recurrence), 1) as n{{ shard_of("o") }}
        from {{ t.occurrences }} as o
        where symbol in (select prefix from {{ t.large }} as large union all select code >> 1 from {{ t.large }} as large)
        group by 1, 2{{ shard_of("o") }}
    ) as depths
) as s on s.symbol = o.symbol and s.block = {{ block_of("o.seat") }}{{ same_shard("s", "o") }}
{% endcall %}
