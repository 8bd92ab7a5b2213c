{# From events: each occurrence of a symbol in a sequence, once.
   Its spot stands for "the nth occurrence, in this block". `after` is the first position that may follow it. #}
{% from "bits.sql" import word %}
{% from "count/shards.sql" import shard, shard_of with context %}

{% call view("occurrences") %}
select seat, symbol, position, position + 1 as after, previous, base + cast(nth as int) as spot,
    previous is not null or next is not null as repeated{{ shard(word("seat")) }}
from (
    select seat, base, symbol, position,
        dense_rank() over repeats as nth, lag(position) over repeats as previous, lead(position) over repeats as next
    from {{ t.events }} as events
    window repeats as (partition by seat, symbol order by position)
) as numbered
where previous is null or previous < position
{% endcall %}

{% call when(on.timed) %}
{% call view("occurrences") %}
select o.seat, o.symbol, o.position, l.after, l.upto, o.previous, o.spot, o.repeated{{ shard_of("o") }}
from {{ t.occurrences }} as o
join {{ t.limits }} as l on l.position = o.position
{% endcall %}
{% endcall %}

{# In this order, the joins on seat and position stay in the cache. #}
{% call table("occurrences") %}
select * from {{ t.occurrences }} as occurrences{{ " order by position" if dialect == "duckdb" }}
{% endcall %}
