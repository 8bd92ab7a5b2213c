{# members(id, node, step, symbol): each pattern of `kept` item by item. `node` is its prefix up to that item. #}
{% set start %}
select id, id as node, prefix, n_steps as step, code from {{ t.kept }} as kept
{% endset %}
{% call(previous) repeat("members", start) %}
select m.id, f.id as node, f.prefix, f.n_steps as step, f.code
from {{ previous }} as m
join {{ t.found }} as f on f.id = m.prefix
{% endcall %}

{% call table("members") %}
select id, node, prefix, step, code, code >> 1 as symbol from {{ t.members }} as members
{% endcall %}
