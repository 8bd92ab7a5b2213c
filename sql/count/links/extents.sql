{# For pairs.sql, one row for each customer and symbol: what may come `after` its first occurrence, and its `last` position.
   Most symbols occur once in a sequence, and need no grouping. #}
{% hands_on extents %}

{% call table("extents", per_shard=true) %}
select customer, symbol, after, position as last from {{ t.occurrences }} as occurrences where not repeated
union all
select customer, symbol, min(after), max(position) from {{ t.occurrences }} as occurrences where repeated group by customer, symbol
{% endcall %}
