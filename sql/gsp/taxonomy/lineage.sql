{# The ancestors of the large items, as symbols. Those are large too. #}
{% call table("lineage") %}
select i.symbol, above.symbol as ancestor
from {{ t.ancestors }} as a
join {{ t.items }} as i on i.item = a.item
join {{ t.items }} as above on above.item = a.ancestor
{% endcall %}
