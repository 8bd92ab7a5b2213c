{# Lk: the candidates with minimum support. #}
{% from "pattern.sql" import min_count with context %}
{% from "apriori/columns.sql" import columns with context %}

{% call table("L" ~ k) %}
select {{ columns("c", upto(k)) }}, n.support_count
from {{ t.counts }} as n
join {{ t.candidates }} as c on c.id = n.id
where n.support_count >= {{ min_count() }}
{% endcall %}
