{# Renumbers the `customers` so that cases are even and controls odd, and a case's own control comes right after it. #}
{% hands_on customers %}

{% call table("customers") %}
select id, position_before,
    cast(2 * (dense_rank() over (partition by case when {{ option.paired }} then 0 else id % 2 end order by first) - 1) + id % 2 as int) as customer
from (select id, position_before, min(customer) over (partition by id // 2) as first from {{ t.customers }} as customers) as pairs
{% endcall %}
