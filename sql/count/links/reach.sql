{# The links without their targets: in the sequences of `mask`, the link can be followed from that spot. #}
{% from "bits.sql" import high, low %}
{% from "count/links/lanes.sql" import lanes with context %}
{% from "count/shards.sql" import shard_of with context %}

{% call table("reach") %}
select {{ high("link_key") }} as link, {{ low("link_key") }} as spot, min(block) as block, bit_or(mask) as mask{{ shard_of("links") }}
from {{ t.links }} as links
group by link_key{{ shard_of("links") }}
{% endcall %}

{% if dialect == "duckdb" %}
{% call table("widths") %}
select link, max(spot) as width from {{ t.reach }} as reach group by link
{% endcall %}
{{ lanes() if on.hashed_once }}
{% endif %}
