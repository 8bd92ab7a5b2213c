{# The slots where the last step of each parent lies: those open to its prefix that hold its last item. #}
{% from "bits.sql" import pack %}
{% from "count/shards.sql" import same_shard with context %}

{% call table("matched") %}
select p.id, p.followed, p.widened, e.deadline, e.word, e.mask & h.mask as mask
from {{ t.ends }} as e
join {{ t.parents }} as p on 2 * p.prefix + p.code % 2 = e.node
join {{ t.holds }} as h on h.holds_key = {{ pack("p.code >> 1", "e.word") }}{{ same_shard("h", "e") }}
where (e.mask & h.mask) <> 0
{% endcall %}

{% include "count/slots/follow.sql" %}
