{# The litemset phase's result, from `found` with all large item sets. They are numbered as the paper does,
   by last item first. `place` is their order as lists, `step` their items. #}
{% from "labels.sql" import item_label %}

{% set start %}
select f.id, [i.symbol] as forward, [i.symbol] as backward, [i.item] as step, {{ item_label("i.item") }} as label
from {{ t.found }} as f
join {{ t.items }} as i on i.symbol = f.code >> 1
where f.prefix = 0
{% endset %}
{% call(previous) repeat("spelled", start) %}
select f.id, list_append(p.forward, i.symbol) as forward, list_concat([i.symbol], p.backward) as backward,
    list_append(p.step, i.item) as step, p.label || ', ' || {{ item_label("i.item") }} as label
from {{ previous }} as p
join {{ t.found }} as f on f.prefix = p.id
join {{ t.items }} as i on i.symbol = f.code >> 1
{% endcall %}

{% call table("litemsets") %}
select cast(row_number() over (order by s.backward) as int) as litemset, f.id, s.step, s.label,
    row_number() over (order by s.forward) as place, f.n_items, f.marks, f.support_count
from {{ t.spelled }} as s
join {{ t.found }} as f on f.id = s.id
{% endcall %}
