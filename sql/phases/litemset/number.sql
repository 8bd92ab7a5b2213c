{# The litemset phase's result. From `found`, every large item set: `litemsets`, numbered as the paper does, by last
   item first. `step` lists the items of each, and `ordinal` is its order as such a list. #}
{% hands_on litemsets %}
{% from "labels.sql" import item_label %}
{% from "pattern.sql" import symbol_of %}

{% set start %}
select found.id, [items.symbol] as forward, [items.symbol] as backward, [items.item] as step,
    {{ item_label("items.item") }} as label
from {{ t.found }} as found
join {{ t.items }} as items on items.symbol = {{ symbol_of("found.extension") }}
where found.prefix = 0
{% endset %}
{% call(previous) repeat("spelled", start) %}
select found.id, list_append(p.forward, items.symbol) as forward, list_concat([items.symbol], p.backward) as backward,
    list_append(p.step, items.item) as step, p.label || ', ' || {{ item_label("items.item") }} as label
from {{ previous }} as p
join {{ t.found }} as found on found.prefix = p.id
join {{ t.items }} as items on items.symbol = {{ symbol_of("found.extension") }}
{% endcall %}

{% call table("litemsets") %}
select cast(row_number() over (order by spelled.backward) as int) as litemset, found.id, spelled.step, spelled.label,
    row_number() over (order by spelled.forward) as ordinal, found.n_items, found.filters_met, found.support_count
from {{ t.spelled }} as spelled
join {{ t.found }} as found on found.id = spelled.id
{% endcall %}
