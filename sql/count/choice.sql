{# Whether links suit a max_gap. There is one for every two events within it, so on long, dense sequences slots win. #}
{% call table("choice") %}
select coalesce(avg(greatest(upto - after + 1, 0)) * (select count(*) from {{ t.placed }} as placed) / count(*), 0) <= 32
    as by_links
from {{ t.limits }} as limits
{% endcall %}
