{# A row of `ends` says that for the customers of `mask`, the earliest match of a pattern ends at this occurrence of its last
   symbol. Under a max_gap, any match does. Each of the `parents` follows its link from the ends of its prefix, to `next_ends`.
   So in pass k, `ends` is of patterns of k - 2 items, and `next_ends`, of k - 1, is the next pass's `ends`. #}
{% hands_on next_ends %}

{# Most passes use few of the links, which then stay in the cache. #}
{% if not hashed_once %}
{% call view("links") %}
select * from {{ t.links }} as links where {{ engine.high("link_key") }} in (select link from {{ t.parents }} as parents)
{% endcall %}
{% endif %}

{% call view("next_ends", per_shard=true) %}
select parents.id as pattern_id, links.next_occurrence as occurrence, ends.mask & links.mask as mask
from {{ t.ends }} as ends
join {{ t.parents }} as parents on parents.prefix = ends.pattern_id
join {{ t.links }} as links on links.link_key = {{ engine.pack("parents.link", "ends.occurrence") }}
where (ends.mask & links.mask) <> {{ engine.NOBODY }}
{% endcall %}

{# Rows that arrive at one occurrence can be merged. That doubles the cost, and pays only where links often fork. #}
{% call when(merge) %}
{% call view("next_ends", per_shard=true) %}
select pattern_id, occurrence, bit_or(mask) as mask from {{ t.next_ends }} as ends group by pattern_id, occurrence
{% endcall %}
{% endcall %}
{{ store("next_ends") }}
