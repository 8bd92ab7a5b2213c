{# From wanted(item, filter_bit), the items that starts_with, ends_with and contains name: the `filters` that each one meets.
   A match can lie only in a sequence with all of them, from its first starts_with item to its last ends_with item, so
   `purchases` keeps only that. Patterns that pass the filters keep their counts; the others can only lose. #}
{% hands_on filters, purchases %}

{% call view("filters") %}
select item, cast(0 as bigint) as filters_met from {{ t.purchases }} as purchases where false
{% endcall %}

{% call when(on.item_filters) %}
{% call table("filters") %}
select item, bit_or(filter_bit) as filters_met from {{ t.wanted }} as wanted group by item
{% endcall %}
{% endcall %}

{% call when(on.narrow) %}
{% call table("stretches") %}
select purchases.id,
    min(case when (filters.filters_met & 1) <> 0 then purchases.time end) as first_time,
    max(case when (filters.filters_met & 2) <> 0 then purchases.time end) as last_time
from {{ t.purchases }} as purchases
join {{ t.filters }} as filters on filters.item = purchases.item
group by purchases.id
having bit_or(filters.filters_met) = {{ option.all_filters }}
{% endcall %}

{# A window lets the first and last steps go past those items. #}
{% call table("purchases") %}
select purchases.id, purchases.time, purchases.item
from {{ t.purchases }} as purchases
join {{ t.stretches }} as stretches on stretches.id = purchases.id
where {{ option.window_size }} is not null or (
    purchases.time >= coalesce(stretches.first_time, purchases.time)
    and purchases.time <= coalesce(stretches.last_time, purchases.time)
)
{% endcall %}
{% endcall %}
