{# The paper's extended sequences: each transaction of `purchases` also holds its items' ancestors. #}
{% hands_on purchases %}

{% call view("purchases") %}
select id, time, item from {{ t.purchases }} as purchases
union all
select purchases.id, purchases.time, ancestors.ancestor
from {{ t.purchases }} as purchases
join {{ t.ancestors }} as ancestors on ancestors.item = purchases.item
{% endcall %}
