{# The distinct first k litemsets of the rows of `sequences`, as the counting kernel takes them: an id,
   the id of the prefix in `parents`, and the link between the last two litemsets. #}
{% from "apriori/columns.sql" import columns, same with context %}

{% call table(name) %}
select cast(row_number() over () as int) as id, p.id as prefix, pair.link, {{ columns("s", upto(k)) }}
from (select distinct {{ columns("s", upto(k)) }} from {{ t[sequences] }} as s) as s
join {{ t.parents }} as p on {{ same("s", upto(k - 1), "p") }}
join {{ t.pairs }} as pair on pair.a = s.litemset{{ k - 1 }} and pair.b = s.litemset{{ k }}
{% endcall %}
