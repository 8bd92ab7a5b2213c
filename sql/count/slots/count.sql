{# The support of each candidate: the sequences where a slot open to its prefix holds its last item. #}
{% from "bits.sql" import pack %}
{% from "count/shards.sql" import same_shard with context %}
{% from "count/slots/tally.sql" import tally with context %}

{% call view("hits") %}
select c.id, h.block, h.seat_bit
from {{ t.reach }} as e
join {{ t.candidates }} as c on 2 * c.prefix + c.code % 2 = e.node
join {{ t.holds }} as h on h.holds_key = {{ pack("c.code >> 1", "e.word") }}{{ same_shard("h", "e") }}
where (e.mask & h.mask) <> 0
{% endcall %}

{% call view("counts") %}
{{ tally(t.hits, "id") }}
{% endcall %}
