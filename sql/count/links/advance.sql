{# From the ends of their prefixes, the ends of `parents`: in the sequences of `mask`, the earliest
   match of the pattern `node` ends at this spot of its last symbol. Under a max_gap, any match does. #}
{% from "bits.sql" import high, pack %}
{% from "count/blocks.sql" import no_seats with context %}
{% from "count/shards.sql" import same_shard, shard_of with context %}

{# Most passes use few of the links, which then stay in the cache. A macro hashes all of them, once. #}
{% call view("used") %}
select * from {{ t.links }} as l
{% if not on.hashed_once %}
where {{ high("link_key") }} in (select link from {{ t.parents }} as parents)
{% endif %}
{% endcall %}

{% call view("next_ends") %}
select p.id as node, l.next_spot as spot, e.mask & l.mask as mask{{ shard_of("e") }}
from {{ t.ends }} as e
join {{ t.parents }} as p on p.prefix = e.node
join {{ t.used }} as l on l.link_key = {{ pack("p.link", "e.spot") }}{{ same_shard("l", "e") }}
where (e.mask & l.mask) <> {{ no_seats() }}
{% endcall %}

{# Rows of one spot can be joined up again. That doubles the cost, and pays only where links often fork. #}
{% call when(on.merge) %}
{% call view("next_ends") %}
select node, spot, bit_or(mask) as mask{{ shard_of("ends") }} from {{ t.next_ends }} as ends group by node, spot{{ shard_of("ends") }}
{% endcall %}
{% endcall %}

{% call table("next_ends") %}
select * from {{ t.next_ends }} as ends
{% endcall %}
