{# The support of each candidate, from the ends of its prefix. #}
{% from "count/blocks.sql" import support, witness with context %}
{% from "count/shards.sql" import same_shard, shard_of with context %}

{% call when(on.lanes_each_pass) %}
{% include "count/links/lanes.sql" %}
{% endcall %}

{% call view("hits") %}
select c.id, r.block, e.mask & r.mask as mask{{ shard_of("e") }}
from {{ t.next_ends }} as e
join (
    select c.id, c.prefix, l.start, l.width from {{ t.candidates }} as c join {{ t.lanes }} as l on l.link = c.link
) as c on c.prefix = e.node and c.width >= e.spot
join (
    select l.start + r.spot as place, r.block, r.mask{{ shard_of("r") }}
    from {{ t.reach }} as r join {{ t.lanes }} as l on l.link = r.link
{% if not on.lanes_each_pass and not on.hashed_once %}
    where r.link in (select link from {{ t.candidates }} as candidates)
{% endif %}
) as r on r.place = c.start + e.spot{{ same_shard("r", "e") }}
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
