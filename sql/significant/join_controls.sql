{# Ends pass 1 when there are `controls`(id, time, item), whose ids are odd. From here on they are counted beside the cases,
   though only cases make a pattern large. `large` gets its summary (count/masks.sql). #}
{% hands_on purchases, large %}

{{ alias("cases", "purchases") }}
{% call view("purchases") %}
select id, time, item from {{ t.controls }} as controls where time is not null and item is not null
{% endcall %}
{% call when(on.taxonomy) %}{% include "gsp/extend.sql" %}{% endcall %}
{% call view("purchases") %}
select id, time, item from {{ t.cases }} as cases
union all
select id, time, item from {{ t.purchases }} as purchases
{% endcall %}

{# Shuffling moves no item to another sequence, so it has nothing to say about single ones. #}
{% call when(on.other_items) %}
{% call table("large") %}
select id, prefix, suffix, extension, link, n_steps, n_items, filters_met, support_count, counts.summary
from {{ t.large }} as large
join (
    select symbol, {{ engine.pack("sum(last_side)", "cast(sum(last_side - first_side) as int)") }} as summary
    from (
        select items.symbol, min(id % 2) as first_side, max(id % 2) as last_side
        from {{ t.purchases }} as purchases join {{ t.items }} as items on items.item = purchases.item
        group by items.symbol, id // 2
    ) as pairs
    group by symbol
) as counts on counts.symbol = large.id
{% endcall %}
{% endcall %}
