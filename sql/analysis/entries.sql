{# From `requested`(pattern), lists of lists: entry_items(entry, step, item), and `malformed`,
   whose one row says what is wrong if some pattern is. #}
{% from "analysis/lists.sql" import items_of, steps_of with context %}

{% call table("entries") %}
select row_number() over () as entry, r.pattern from {{ t.requested }} as r
{% endcall %}

{% call view("entry_steps") %}
{{ steps_of(t.entries) }}
{% endcall %}

{% call table("entry_items") %}
{{ items_of(t.entry_steps) }}
{% endcall %}

{% call view("malformed") %}
select min(case
    when e.pattern is null then 'a pattern is null'
    when s.entry is null then 'a pattern has no steps'
    when i.entry is null then 'the pattern ' || cast(e.pattern as varchar) || ' has an empty step'
    when i.item is null then 'the pattern ' || cast(e.pattern as varchar) || ' holds a null, which is no item'
end) as fault
from {{ t.entries }} as e
left join {{ t.entry_steps }} as s on s.entry = e.entry
left join {{ t.entry_items }} as i on i.entry = s.entry and i.step = s.step
where i.item is null
{% endcall %}
