{# The support of each candidate, from the ends of its prefix. A sequence has one earliest end,
   so the bits can simply be added. #}
{% from "bits.sql" import pack %}
{% from "pattern.sql" import witness with context %}

{% call view("counts") %}
select c.id, cast(sum(bit_count(e.mask & r.mask)) as bigint) as support_count,
    {{ witness("e.mask & r.mask") }} as witness
from {{ t.next_ends }} as e
join {{ t.candidates }} as c on c.prefix = e.node
join {{ t.reach }} as r on r.link_key = {{ pack("c.link", "e.spot") }}
group by c.id
{% endcall %}
