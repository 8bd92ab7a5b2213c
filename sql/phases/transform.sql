{# The transformation phase: each transaction becomes the litemsets that it includes.
   From here on the symbols of events(customer, position, symbol) are litemsets. #}
{% hands_on events %}

{% call table("events", per_shard=true) %}
select inclusions.customer, inclusions.position, litemsets.litemset as symbol
from {{ t.all_inclusions }} as inclusions
join {{ t.litemsets }} as litemsets on litemsets.id = inclusions.pattern_id
{% endcall %}
