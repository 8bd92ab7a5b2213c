{# From matches: who has each pattern, and when. With `several` patterns, each row names its own. #}
{% call table("answer") %}
select {{ "a.label, a.pattern, " if several }}s.id, m.stamps as times, m.node as __node, m.seat as __seat
from {{ t.matches }} as m
join {{ t.seats }} as s on s.seat = m.seat
join {{ t.asked }} as a on a.node = m.node
{% endcall %}
