{# From source and the tree: windows(item_set, customer, start, position). In that customer's sequence, the transactions
   from `start` to `position` hold the step, and no fewer do. `previous` is where the window before it starts.
   If some `detail` is wanted, `stamp` makes from a source row what a match records of each step: its time, in some form. #}
{% hands_on purchases, customers, events, limits, windows %}
{% set stamped = ", stamp" if detail else "" %}

{# The symbols that each item of the source counts as. #}
{% call view("symbols") %}
select item, symbol from {{ t.alphabet }} as alphabet
{% endcall %}

{% call when(on.taxonomy) %}
{% call table("symbols") %}
select item, symbol from {{ t.symbols }} as symbols
union all
select ancestors.item, symbols.symbol
from {{ t.ancestors }} as ancestors join {{ t.symbols }} as symbols on symbols.item = ancestors.ancestor
{% endcall %}
{% endcall %}

{# Under `adjacent` a transaction of other items still separates its neighbours, so it takes a position. #}
{% call table("purchases") %}
select bought.id, bought.time, symbols.symbol{{ ", min(%s) as stamp" % stamp("bought") if detail }}
from {{ t.source }} as bought
join {{ t.symbols }} as symbols on symbols.item = bought.item
where bought.id is not null and bought.time is not null
group by bought.id, bought.time, symbols.symbol
union all
select id, time, null{{ ", null" if detail }}
from {{ t.source }} as bought
where {{ option.adjacent }} and id is not null and time is not null and item is not null
{% endcall %}

{# Each customer owns a range of positions, and has the number of the unused one before them. #}
{% call table("customers") %}
select id, cast(
    sum(n_events + 1) over (order by {{ engine.id_order("id", id_fields) }} rows between unbounded preceding and current row) - n_events as int
) as customer
from (select id, count(*) as n_events from {{ t.purchases }} as purchases group by id) as sequences
{% endcall %}

{% call table("events") %}
select * from (
    select customer, symbol, time{{ stamped }}, customer + cast(dense_rank() over (partition by customer order by time) as int) as position
    from {{ t.purchases }} as purchases
    join {{ t.customers }} as customers on customers.id = purchases.id
) as numbered
where symbol is not null
{% endcall %}

{% call when(on.timed) %}
{% call view("transactions") %}
select customer, position, min(time) as time from {{ t.events }} as events group by customer, position
{% endcall %}
{% include "gsp/limits.sql" %}
{% endcall %}

{# Seen from `position`, the symbol last occurred at `start`, which is within the window_size. #}
{% call view("recent") %}
select symbol, customer, position as start, position{{ stamped }} from {{ t.events }} as events
{% endcall %}

{% call when(on.windowed) %}
{% call table("recent") %}
select symbol, customer, start, cast(position as int) as position{{ ", case when position = start then stamp end as stamp" if detail }}
from (
    select symbol, customer, start{{ stamped }}, unnest(generate_series(start, last_position)) as position
    from (
        select symbol, recent.customer, start{{ stamped }},
            least(limits.window_end, lead(start) over (partition by symbol, recent.customer order by start) - 1) as last_position
        from {{ t.recent }} as recent
        join {{ t.limits }} as limits on limits.position = recent.start
    ) as occurrences
) as spread
{% endcall %}
{% endcall %}

{# The same for each item set, item by item. #}
{% set start %}
select item_set, customer, start, position{{ stamped }}
from {{ t.recent }} as recent
join {{ t.item_sets }} as item_sets on item_sets.symbol = recent.symbol
where item_sets.smaller = 0
{% endset %}
{% call(previous) repeat("windows", start) %}
select item_sets.item_set, subset.customer, least(subset.start, recent.start) as start,
    subset.position{{ ", coalesce(subset.stamp, recent.stamp) as stamp" if detail }}
from {{ previous }} as subset
join {{ t.item_sets }} as item_sets on item_sets.smaller = subset.item_set
join {{ t.recent }} as recent
    on {{ engine.pack("recent.symbol", "recent.position") }} = {{ engine.pack("item_sets.symbol", "subset.position") }}
{% endcall %}

{# In the customers' order, the joins of ends.sql stay in the cache. #}
{% call table("windows") %}
select item_set, customer, previous, start, position, position + 1 as after{{ stamped }}
from (
    select *, coalesce(lag(start) over (partition by item_set, customer order by position), customer) as previous
    from {{ t.windows }} as windows
    where item_set in (select item_set from {{ t.nodes }} as nodes)
) as ordered
where previous < start{{ engine.clustered_by("customer") }}
{% endcall %}

{% call when(on.timed) %}
{% call table("windows") %}
select item_set, windows.customer, previous, start, windows.position, tail.after, head.upto, head.deadline{{ stamped }}
from {{ t.windows }} as windows
join {{ t.limits }} as head on head.position = windows.start
join {{ t.limits }} as tail on tail.position = windows.position
{% endcall %}
{% endcall %}
