{# GSP's join: p without its first item equals q without its last, and p gains that last item.
   The item begins a step in the candidate if it does in q. pattern.sql explains the columns. #}
{% from "bits.sql" import pack %}
{% from "pattern.sql" import marks, sibling with context %}
{% set same_step = "(q.code & 1)" %}

{% call view("candidates") %}
select {{ pack("p.id", "q.code") }} as id, p.id as prefix, q.id as suffix, q.code,
    case when p.n_steps > {{ same_step }} then q.link end as link,
    p.n_steps + 1 - {{ same_step }} as n_steps, p.n_items + 1 as n_items, p.marks,
    {{ sibling("p", "q.code") }} as sibling
from {{ t.growing }} as p, {{ t.large }} as q
where p.suffix = q.prefix and p.n_steps - {{ same_step }} < {{ option.max_steps }} and {{ part("p.id") }}
{% endcall %}

{# Under item filters, the new item may meet one. #}
{% call when(on.marked) %}
{% call view("candidates") %}
select c.id, c.prefix, c.suffix, c.code, c.link, c.n_steps, c.n_items, {{ marks("c", "c.code", "i.marks") }} as marks, c.sibling
from {{ t.candidates }} as c
join {{ t.items }} as i on i.symbol = c.code >> 1
{% endcall %}
{% endcall %}
