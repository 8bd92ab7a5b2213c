{# How many rows the join would make from the k-sequences of `seed`. #}
{% from "apriori/columns.sql" import columns %}
select coalesce(sum(n * n), 0)
from (select count(*) as n from {{ t[seed] }} as p group by {{ columns("p", upto(k - 1)) }}) as families
