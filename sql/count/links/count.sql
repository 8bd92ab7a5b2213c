{# The support of each candidate, from the ends of its prefix. #}
{% from "count/blocks.sql" import support, witness with context %}
{% from "count/links/lanes.sql" import look_ups with context %}
{% from "count/shards.sql" import same_shard, shard_of with context %}
{{ look_ups() }}

{% call view("hits") %}
select c.id, r.block, e.mask & r.mask as mask{{ shard_of("e") }}
from {{ t.next_ends }} as e
join {{ t.sources }} as c on c.prefix = e.node and c.width >= e.spot
join {{ t.targets }} as r on r.place = c.start + e.spot{{ same_shard("r", "e") }}
{% endcall %}

{# A sequence has one earliest end, so its bits can simply be added. Under a max_gap it has several. #}
{% call when(on.contiguous) %}
{% call view("hits") %}
select id, bit_or(mask) as mask from {{ t.hits }} as hits group by id, block{{ shard_of("hits") }}
{% endcall %}
{% endcall %}

{% call view("counts") %}
select id, {{ support("mask") }} as support_count, {{ witness("mask") }} as witness
from {{ t.hits }} as hits
group by id
{% endcall %}
