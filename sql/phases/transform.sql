{# The transformation phase: each transaction becomes the litemsets that it includes.
   From here on the symbols of events(seat, position, symbol) are litemsets. #}
{% from "count/shards.sql" import shard_of with context %}

{% call table("events") %}
select h.seat, h.position, l.litemset as symbol{{ shard_of("h") }}
from {{ t.all_holders }} as h
join {{ t.litemsets }} as l on l.id = h.node
{% endcall %}
