{# apriori-generate, the join. `seed` is L(k-1), or C(k-1) if that length was skipped.
   p and q may be the same row, or <(a)(a)> would never be found. #}
{% hands_on "C" ~ k %}
{% from "apriori/columns.sql" import columns, same %}

{% call table("C" ~ k) %}
select {% for i in upto(k) %}cast(null as int) as litemset{{ i }}{{ ", " if not loop.last }}{% endfor %} where false
{% endcall %}

{% call execute() %}
insert into {{ t["C" ~ k] }}
select {{ columns("p", upto(k - 1)) }}, q.litemset{{ k - 1 }}
from {{ t[seed] }} p, {{ t[seed] }} q
where {{ same("p", upto(k - 2), "q") }}
{% endcall %}
