{# The holders of the newest litemsets, from the holders of their prefixes. #}
{% from "bits.sql" import pack %}
{% from "count/shards.sql" import same_shard, shard_of with context %}

{% call table("holders") %}
select l.id as node, h.seat, h.position, o.spot, o.recurrence, h.spot as from_spot, h.recurrence as from_recurrence{{ shard_of("h") }}
from {{ t.holders }} as h
join {{ t.large }} as l on l.prefix = h.node
join (select * from {{ t.occurrences }} as o where symbol in (select code >> 1 from {{ t.large }} as large)) as o
    on {{ pack("o.position", "2 * o.symbol + 1") }} = {{ pack("h.position", "l.code") }}{{ same_shard("o", "h") }}
{% endcall %}
