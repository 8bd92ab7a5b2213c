{# From events: each occurrence of a symbol in a sequence, once. `after` is the first position that may follow it.
   `recurrence` is 0 if it is the only one, and otherwise counts them from 1.
   Its spot stands for "the nth occurrence, in this block". The spots of a symbol are numbered from 1, without holes. #}
{% from "count/blocks.sql" import block_of with context %}
{% from "count/shards.sql" import shard with context %}

{% call table("occurrences") %}
select seat, symbol, position, previous,
    case when previous is null and next is null then 0 else cast(nth as int) end as recurrence
from (
    select seat, symbol, position,
        dense_rank() over repeats as nth, lag(position) over repeats as previous, lead(position) over repeats as next
    from {{ t.events }} as events
    window repeats as (partition by seat, symbol order by position)
) as numbered
where previous is null or previous < position
{% endcall %}

{% call view("occurrences") %}
select o.*, o.position + 1 as after, s.base + greatest(o.recurrence, 1) as spot
from {{ t.occurrences }} as o
join (
    select symbol, block, cast(sum(n) over (partition by symbol order by block) - n as int) as base
    from (
        select symbol, {{ block_of("seat") }} as block, greatest(max(recurrence), 1) as n
        from {{ t.occurrences }} as o group by 1, 2
    ) as depths
) as s on s.symbol = o.symbol and s.block = {{ block_of("o.seat") }}
{% endcall %}

{% call when(on.timed) %}
{% call view("occurrences") %}
select o.seat, o.symbol, o.position, l.after, l.upto, o.previous, o.recurrence, o.spot
from {{ t.occurrences }} as o
join {{ t.limits }} as l on l.position = o.position
{% endcall %}
{% endcall %}

{# In this order, the joins on seat and position stay in the cache. #}
{% call table("occurrences") %}
select *, recurrence > 0 as repeated{{ shard(block_of("seat")) }}
from {{ t.occurrences }} as occurrences{{ " order by position" if dialect == "duckdb" }}
{% endcall %}
