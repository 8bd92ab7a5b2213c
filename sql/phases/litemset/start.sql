{# holders(node, seat, position, spot): the transaction at that position includes the litemset `node`,
   whose last item is at that spot. At first the litemsets are single items. #}
{% from "count/shards.sql" import shard_of with context %}

{% call view("holders") %}
select symbol as node, seat, position, spot, recurrence, spot as from_spot, recurrence as from_recurrence{{ shard_of("o") }}
from {{ t.occurrences }} as o
{% endcall %}

{% call table("large") %}
select * from {{ t.large }} as large where n_steps = 1
{% endcall %}
