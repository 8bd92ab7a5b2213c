{# The backward phase at a skipped length. `covered` are the k-sequences inside a large (k+1)-sequence that passes the
   filters. They are large, and not maximal, so they are never counted. Ck keeps the rest. #}
{% hands_on covered, "C" ~ k %}
{% from "apriori/columns.sql" import columns, same, sized with context %}
{% from "pattern.sql" import passes_filters with context %}

{% call table("covered") %}
select *, cast(null as bigint) as support_count from (
{% if "L" ~ (k + 1) in t %}
    with longer as (select * from {{ sized("L" ~ (k + 1), k + 1) }} as p where {{ passes_filters("p") }})
{% for i in upto(k + 1) %}
    select {{ columns("longer", upto(k + 1, without=i)) }} from longer{{ " union" if not loop.last }}
{% endfor %}
{% else %}
    select * from {{ t["C" ~ k] }} as c where false
{% endif %}
) as subsequences
{% endcall %}

{% call table("C" ~ k) %}
select * from {{ t["C" ~ k] }} as c
anti join {{ t.covered }} as covered on {{ same("c", upto(k), "covered") }}
{% endcall %}
