{# The last step of each of the `parents` lies in the windows that are open to its prefix, in `ends`, and hold its last item.
   follow.sql takes those `matches` on to `next_ends`. #}
{% hands_on next_ends, openings %}
{% from "count/windows/ranges.sql" import opening %}
{% from "pattern.sql" import same_step, symbol_of %}

{% call table("matches", per_shard=true) %}
select parents.id, parents.followed, parents.widened, ends.deadline, ends.word, ends.mask & item.mask as mask
from {{ t.ends }} as ends
join {{ t.parents }} as parents on {{ opening("parents.prefix", same_step("parents.extension")) }} = ends.opening
join {{ t.item_windows }} as item on item.item_key = {{ engine.pack(symbol_of("parents.extension"), "ends.word") }}
where (ends.mask & item.mask) <> 0
{% endcall %}

{% include "count/windows/follow.sql" %}
