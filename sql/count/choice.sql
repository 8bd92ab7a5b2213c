{# Which kernel suits a max_gap. There is a link for every two events within it, so on long, dense sequences windows win. #}
{% hands_on choice %}

{% call table("choice") %}
select coalesce(avg(greatest(upto - after + 1, 0)) * (select count(*) from {{ t.events }} as events) / count(*), 0) <= 32
    as by_links
from {{ t.limits }} as limits
{% endcall %}
