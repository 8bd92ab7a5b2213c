{# The links without their targets: in the sequences of `mask`, the link can be followed from that spot. #}
{% from "count/shards.sql" import shard_of with context %}

{% call table("reach") %}
select link_key, min(block) as block, bit_or(mask) as mask{{ shard_of("links") }} from {{ t.links }} as links group by link_key{{ shard_of("links") }}
{% endcall %}
