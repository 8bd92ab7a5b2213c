{# From `requested`(pattern), lists of lists: entry_items(entry, step, item), and `malformed`,
   whose one row says what is wrong if some pattern is. Where items have no type of their own, they get `item_type`. #}
{% hands_on entry_items, malformed %}

{% call table("entries") %}
select row_number() over () as entry, requested.pattern from {{ t.requested }} as requested
{% endcall %}

{% call view("entry_steps") %}{{ engine.steps_of(t.entries) }}{% endcall %}
{% call table("entry_items") %}{{ engine.items_of(t.entry_steps, item_type) }}{% endcall %}

{% call view("malformed") %}
select min(case
    when entries.pattern is null then 'A pattern is null.'
    when steps.entry is null then 'A pattern has no steps.'
    when members.entry is null then 'The pattern ' || cast(entries.pattern as varchar) || ' has an empty step.'
    when members.item is null then 'The pattern ' || cast(entries.pattern as varchar) || ' holds a null, which is no item.'
end) as fault
from {{ t.entries }} as entries
left join {{ t.entry_steps }} as steps on steps.entry = entries.entry
left join {{ t.entry_items }} as members on members.entry = steps.entry and members.step = steps.step
where members.item is null
{% endcall %}
