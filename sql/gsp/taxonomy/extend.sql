{# The paper's extended sequences: each transaction also holds its items' ancestors. #}
{% call view("bought") %}
select id, time, item from {{ t.bought }} as bought
union all
select b.id, b.time, a.ancestor
from {{ t.bought }} as b
join {{ t.ancestors }} as a on a.item = b.item
{% endcall %}
