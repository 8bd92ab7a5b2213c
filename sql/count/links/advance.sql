{# From the ends of their prefixes, the ends of `parents`: in the sequences of `mask`, the earliest
   match of the pattern `node` ends at this spot of its last symbol. #}
{% from "bits.sql" import pack %}

{% call table("next_ends") %}
select p.id as node, l.next_spot as spot, bit_or(e.mask & l.mask) as mask
from {{ t.ends }} as e
join {{ t.parents }} as p on p.prefix = e.node
join {{ t.links }} as l on l.link_key = {{ pack("p.link", "e.spot") }}
where (e.mask & l.mask) <> 0
group by p.id, l.next_spot
{% endcall %}
