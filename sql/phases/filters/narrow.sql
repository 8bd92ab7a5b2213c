{# Pushes the item filters below every pass. A match can lie only in a sequence that has all the
   wanted items, between its first starts_with item and its last ends_with item.
   Patterns that pass the filters keep their counts; the others can only lose. #}
{% call table("stretches") %}
select b.id,
    min(case when (m.marks & 1) <> 0 then b.time end) as first_time,
    max(case when (m.marks & 2) <> 0 then b.time end) as last_time
from {{ t.bought }} as b
join {{ t.marks }} as m on m.item = b.item
group by b.id
having bit_or(m.marks) = {{ option.marks }}
{% endcall %}

{# A window lets the first and last steps reach past those items. #}
{% call table("bought") %}
select b.id, b.time, b.item
from {{ t.bought }} as b
join {{ t.stretches }} as s on s.id = b.id
where {{ option.window_size }} is not null
    or (b.time >= coalesce(s.first_time, b.time) and b.time <= coalesce(s.last_time, b.time))
{% endcall %}
