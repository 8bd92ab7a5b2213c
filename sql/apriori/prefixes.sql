{# The distinct first k litemsets of the rows of `sequences`, as the links kernel takes patterns: with an id,
   the id of the prefix in `parents`, and the link between the last two litemsets. #}
{% hands_on (name) %}
{% from "apriori/columns.sql" import columns, same %}

{% call table(name) %}
select cast(row_number() over () as int) as id, parents.id as prefix, pairs.link, {{ columns("p", upto(k)) }}
from (select distinct {{ columns("p", upto(k)) }} from {{ t[sequences] }} as p) as p
join {{ t.parents }} as parents on {{ same("p", upto(k - 1), "parents") }}
join {{ t.pairs }} as pairs on pairs.a = p.litemset{{ k - 1 }} and pairs.b = p.litemset{{ k }}
{% endcall %}
