{# GSP's join: p without its first item equals q without its last, and p gains that last item. #}
{% from "bits.sql" import pack %}
{% from "pattern.sql" import marks, sibling with context %}

{% call view("marked") %}
select *, 0 as last_marks from {{ t.large }} as large
{% endcall %}

{% call when(on.marked) %}
{% call view("marked") %}
select q.*, i.marks as last_marks from {{ t.large }} as q join {{ t.items }} as i on i.symbol = q.code >> 1
{% endcall %}
{% endcall %}

{% call view("candidates") %}
select {{ pack("p.id", "q.code") }} as id, p.id as prefix, q.id as suffix, q.code,
    case when p.n_steps > 1 or q.code % 2 = 0 then q.link end as link,
    p.n_steps + 1 - q.code % 2 as n_steps, p.n_items + 1 as n_items,
    {{ marks("p", "q.code", "q.last_marks") }} as marks,
    {{ sibling("p", "q.code") }} as sibling
from {{ t.growing }} as p, {{ t.marked }} as q
where p.suffix = q.prefix and p.n_steps - q.code % 2 < {{ o.max_steps }} and {{ part("p.id") }}
{% endcall %}
