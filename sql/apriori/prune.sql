{# apriori-generate, the prune: without any one litemset, a candidate must be in the seed.
   The join has seen to the last two. #}
{% hands_on "C" ~ k %}
{% from "apriori/columns.sql" import columns, same, sized with context %}

{% call table("C" ~ k) %}
select {{ columns("c", upto(k)) }}
from {{ sized("C" ~ k, k) if on.max_items else t["C" ~ k] }} as c
{% for i in upto(k - 2) %}
semi join {{ t[seed] }} as without{{ i }} on {{ same("c", upto(k, without=i), "without" ~ i) }}
{% endfor %}
{% if on.max_items %}
where c.n_items <= {{ option.max_items }}
{% endif %}
{% endcall %}
