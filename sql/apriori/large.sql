{# Lk: the candidates in Ck with minimum support. The kernel's `ends` must be those of their first k - 1 litemsets. #}
{% hands_on "L" ~ k %}
{% from "apriori/columns.sql" import columns %}
{% from "pattern.sql" import min_count with context %}

{% with name="candidates", sequences="C" ~ k %}{% include "apriori/prefixes.sql" %}{% endwith %}
{{ alias("next_ends", "ends") }}
{% with hashed_once=false %}{% include "count/links/count.sql" %}{% endwith %}

{% call table("L" ~ k) %}
select {{ columns("c", upto(k)) }}, counts.support_count
from {{ t.counts }} as counts
join {{ t.candidates }} as c on c.id = counts.id
where counts.support_count >= {{ min_count() }}
{% endcall %}
