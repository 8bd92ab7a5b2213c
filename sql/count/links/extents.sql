{# For pairs.sql, one row for each customer and symbol: what may come `after` its first occurrence, and its `last` position. #}
{% hands_on extents %}

{% call table("extents", per_shard=true) %}
select customer, symbol, min(after) as after, max(position) as last
from {{ t.occurrences }} as occurrences group by customer, symbol
{% endcall %}
