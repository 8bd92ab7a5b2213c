{# The sort phase. From `purchases` and the large `items`: a row of `events` says that the transaction at `position`,
   in the sequence of `customer`, has the item `symbol`. Rows may repeat. No two customers share a position. #}
{% hands_on customers, transactions, events, baskets %}
{% from "pattern.sql" import min_count with context %}
{% from "count/masks.sql" import bit_of, block_of with context %}

{# A customer's signature has a bit for each of the 63 most popular items. #}
{% call table("symbols") %}
select item, symbol, case when popularity <= 63 then {{ bit_of("(63 - popularity)") }} else 0 end as signature
from (
    select item, symbol, row_number() over (order by support_count desc, symbol) as popularity
    from {{ t.items }} as items
    where support_count >= {{ min_count() }}
) as ranked
{% endcall %}

{# Under `adjacent` a transaction of rare items still separates its neighbours. #}
{% call view("purchases") %}
select purchases.id, purchases.time, symbols.symbol, symbols.signature
from {{ t.purchases }} as purchases
left join {{ t.symbols }} as symbols on symbols.item = purchases.item
where symbols.symbol is not null or {{ option.adjacent }}
{% endcall %}

{# Similar customers get neighbouring numbers, so that those who support a pattern fill few blocks. #}
{% call table("customers") %}
select id, cast(row_number() over by_likeness - 1 as int) as customer,
    cast(sum(n_events + 1) over by_likeness - (n_events + 1) as int) as position_before
from (select id, count(*) as n_events, bit_or(signature) as signature from {{ t.purchases }} as purchases group by id) as sequences
window by_likeness as (
    order by floor(ln(n_events) / ln(2)) desc, signature rows between unbounded preceding and current row
)
{% endcall %}

{% call when(on.controls) %}{% include "significant/side_by_side.sql" %}{% endcall %}

{% call view("purchases", shard_by=block_of("customer")) %}
select customers.customer, customers.position_before, purchases.symbol, purchases.time
from {{ t.purchases }} as purchases
join {{ t.customers }} as customers on customers.id = purchases.id
{% endcall %}

{% call table("sorted", per_shard=true) %}
select customer, symbol, time, position_before + cast(dense_rank() over in_time as int) as position,
    row_number() over in_time = rank() over in_time as opens_transaction
from {{ t.purchases }} as purchases
window in_time as (partition by customer order by time)
{% endcall %}

{% call view("transactions") %}
select customer, position, time from {{ t.sorted }} as sorted where opens_transaction
{% endcall %}

{% call view("events") %}
select customer, position, symbol from {{ t.sorted }} as sorted where symbol is not null
{% endcall %}

{# Unless some transaction has two events, there are no item sets to look for. #}
{% call view("baskets") %}
select count(*) > 0 as seen from (select 1 as one from {{ t.sorted }} as sorted where not opens_transaction limit 1) as first_one
{% endcall %}
