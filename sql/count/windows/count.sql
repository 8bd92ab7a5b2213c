{# The support of each of the `candidates`: the customers with a window that is open to its prefix and holds its last item. #}
{% hands_on counts %}
{% from "count/windows/ranges.sql" import opening, supports with context %}
{% from "pattern.sql" import same_step, symbol_of %}

{% call view("supporters", per_shard=true) %}
select c.id, item.block, item.customer_bit
from {{ t.openings }} as openings
join {{ t.candidates }} as c on {{ opening("c.prefix", same_step("c.extension")) }} = openings.opening
join {{ t.item_windows }} as item on item.item_key = {{ engine.pack(symbol_of("c.extension"), "openings.word") }}
where (openings.mask & item.mask) <> 0
{% endcall %}

{% call view("counts") %}
{{ supports(t.supporters, "id") }}
{% endcall %}
