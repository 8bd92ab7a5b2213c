{# From events: each occurrence of a symbol in a sequence, once. `after` is the first position that may follow it.
   `recurrence` is 0 if it is the only one, and otherwise counts them from 1. #}
{% from "count/shards.sql" import shard_of with context %}

{% call view("occurrences") %}
select seat, symbol, position, position + 1 as after, previous,
    case when previous is null and next is null then 0 else cast(nth as int) end as recurrence{{ shard_of("numbered") }}
from (
    select seat, symbol, position{{ shard_of("events") }},
        dense_rank() over repeats as nth, lag(position) over repeats as previous, lead(position) over repeats as next
    from {{ t.events }} as events
    window repeats as (partition by seat, symbol{{ shard_of("events") }} order by position)
) as numbered
where previous is null or previous < position
{% endcall %}

{% call when(on.timed) %}
{% call view("occurrences") %}
select o.seat, o.symbol, o.position, l.after, l.upto, o.previous, o.recurrence{{ shard_of("o") }}
from {{ t.occurrences }} as o
join {{ t.limits }} as l on l.position = o.position
{% endcall %}
{% endcall %}

{# In this order, the joins on seat and position stay in the cache. #}
{% call table("occurrences") %}
select *, recurrence > 0 as repeated from {{ t.occurrences }} as occurrences{{ " order by position" if dialect == "duckdb" }}
{% endcall %}
