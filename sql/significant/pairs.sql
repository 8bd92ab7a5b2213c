{# Pass 2 of the links kernel counts only the cases. L2, in `large`, gets its summary from the `links`. #}
{% hands_on large %}
{% from "count/masks.sql" import control_counts with context %}

{% call view("supporters", per_shard=true) %}
select {{ engine.high("link_key") }} as link, bit_or(mask) as mask from {{ t.links }} as links group by 1, block
{% endcall %}

{% call table("large") %}
select id, prefix, suffix, extension, large.link, n_steps, n_items, filters_met, support_count, counts.summary
from {{ t.large }} as large
join (select link, {{ control_counts("mask") }} as summary from {{ t.supporters }} as supporters group by link) as counts
    on counts.link = large.link
{% endcall %}
