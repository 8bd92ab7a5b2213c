{# The support of each candidate, from the ends of its prefix. #}
{% from "bits.sql" import pack %}
{% from "count/links/used.sql" import used with context %}
{% from "count/shards.sql" import same_shard, shard_of with context %}
{% from "pattern.sql" import witness with context %}

{% call view("hits") %}
select c.id, r.block, e.mask & r.mask as mask{{ shard_of("e") }}
from {{ t.next_ends }} as e
join {{ t.candidates }} as c on c.prefix = e.node
join {{ used(t.reach, t.candidates) }} as r on r.link_key = {{ pack("c.link", "e.spot") }}{{ same_shard("r", "e") }}
{% endcall %}

{# A sequence has one earliest end, so its bits can simply be added. Under a max_gap it has several. #}
{% call when(on.contiguous) %}
{% call view("hits") %}
select id, bit_or(mask) as mask from {{ t.hits }} as hits where mask <> 0 group by id, block{{ shard_of("hits") }}
{% endcall %}
{% endcall %}

{% call view("counts") %}
select id, cast(sum(bit_count(mask)) as bigint) as support_count, {{ witness("mask") }} as witness
from {{ t.hits }} as hits
group by id
{% endcall %}
