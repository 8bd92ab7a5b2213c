{# The support of each of the `candidates`: the customers who can follow its link from where its prefix ends, in `next_ends`.
   The join on `address` means `starts.link = c.link and starts.occurrence = ends.occurrence`. #}
{% hands_on counts %}
{% from "count/links/addresses.sql" import add_addresses with context %}
{% from "count/masks.sql" import supports with context %}
{{ add_addresses() }}

{% call view("supporters", per_shard=true) %}
select c.id, starts.block, ends.mask & starts.mask as mask
from {{ t.next_ends }} as ends
join {{ t.candidates }} as c on c.prefix = ends.pattern_id and c.width >= ends.occurrence
join {{ t.link_starts }} as starts on starts.address = c.address + ends.occurrence
{% endcall %}

{# A customer has one earliest end, so the bits can simply be added. Under a max_gap there are several,
   and a case must meet its control in one mask. #}
{% call when(on.by_blocks) %}
{% call view("supporters", per_shard=true) %}
select id, bit_or(mask) as mask from {{ t.supporters }} as supporters group by id, block
{% endcall %}
{% endcall %}

{% call view("counts") %}
{{ supports(t.supporters) }}
{% endcall %}
