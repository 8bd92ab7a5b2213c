{# The backward phase at a skipped length. `covered` are the k-sequences inside a large (k+1)-sequence that
   passes the filters: they are large, and not maximal, without being counted. Ck keeps the rest. #}
{% from "pattern.sql" import passes_filters with context %}
{% from "apriori/columns.sql" import columns, same, sized with context %}

{% call table("covered") %}
{% if "L" ~ (k + 1) in t %}
with longer as (select * from {{ sized("L" ~ (k + 1), k + 1) }} as s where {{ passes_filters("s") }})
{% for i in upto(k + 1) %}
select {{ columns("longer", upto(k + 1, without=i)) }} from longer{{ "\nunion" if not loop.last }}
{% endfor %}
{% else %}
select * from {{ t["C" ~ k] }} as c where false
{% endif %}
{% endcall %}

{% call table("C" ~ k) %}
select * from {{ t["C" ~ k] }} as c
anti join {{ t.covered }} as covered on {{ same("c", upto(k), "covered") }}
{% endcall %}
