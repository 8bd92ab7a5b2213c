{# The sort phase. From bought(id, time, item) and the large items, events(seat, position, symbol):
   the sequence in that seat has the symbol in the transaction at that position. Rows may repeat. #}
{% from "bits.sql" import bit %}
{% from "count/blocks.sql" import block_of with context %}
{% from "count/shards.sql" import by_shard, shard, shard_of with context %}
{% from "pattern.sql" import min_count with context %}

{% call table("symbols") %}
select item, symbol,
    case when popularity <= 63 then {{ bit("(63 - popularity)") }} else 0 end as signature
from (
    select item, symbol, row_number() over (order by support_count desc, symbol) as popularity
    from {{ t.items }} as items
    where support_count >= {{ min_count() }}
) as ranked
{% endcall %}

{# Under `adjacent` a transaction of rare items still separates its neighbours. #}
{% call view("coded") %}
select b.id, b.time, s.symbol, s.signature
from {{ t.bought }} as b
left join {{ t.symbols }} as s on s.item = b.item
where s.symbol is not null or {{ option.adjacent }}
{% endcall %}

{# A run of seats is a block (count/blocks.sql). Similar sequences sit together, so that a
   pattern's supporters fill few blocks. Each seat owns a range of positions. #}
{% call table("seats") %}
select id, cast(row_number() over seating - 1 as int) as seat,
    cast(sum(n_events + 1) over seating - (n_events + 1) as int) as start
from (
    select id, count(*) as n_events, bit_or(signature) as signature from {{ t.coded }} as coded group by id
) as sequences
window seating as (
    order by floor(ln(n_events) / ln(2)) desc, signature rows between unbounded preceding and current row
)
{% endcall %}

{% call table("placed") %}
select seat, symbol, time,
    start + cast(dense_rank() over in_time as int) as position,
    row_number() over in_time > rank() over in_time as shared{{ shard_of("seated") }}
from (
    select s.seat, s.start, c.symbol, c.time{{ shard(block_of("s.seat")) }}
    from {{ t.coded }} as c
    join {{ t.seats }} as s on s.id = c.id{{ by_shard() }}
) as seated
window in_time as (partition by seat{{ shard_of("seated") }} order by time)
{% endcall %}

{% call view("transactions") %}
select seat, position, time from {{ t.placed }} as placed where not shared
{% endcall %}

{% call view("events") %}
select seat, position, symbol{{ shard_of("placed") }} from {{ t.placed }} as placed where symbol is not null
{% endcall %}
