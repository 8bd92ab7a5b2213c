{# The `links` without where they lead, which is all that counting needs. A row of `link_starts` says that the customers
   of `mask` can follow this link from this occurrence. #}
{% hands_on link_starts, widths, addresses %}
{% from "count/links/addresses.sql" import measure_links with context %}

{% call table("link_starts", per_shard=true) %}
select {{ engine.high("link_key") }} as link, {{ engine.low("link_key") }} as occurrence, min(block) as block, bit_or(mask) as mask
from {{ t.links }} as links
group by link_key
{% endcall %}
{{ measure_links() }}
