{# What each litemset adds to a pattern and its label, and its subsets of one item fewer. #}
{% call table("subsets") %}
select l.litemset, smaller.litemset as subset
from {{ t.shorter }} as s
join {{ t.litemsets }} as l on l.id = s.node
join {{ t.litemsets }} as smaller on smaller.id = s.sub
{% endcall %}

{% call view("names") %}
select litemset as symbol, step, label, place from {{ t.litemsets }} as litemsets
{% endcall %}
