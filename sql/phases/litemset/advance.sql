{# The `inclusions` of the litemsets in `large`, from those of their prefixes (see start.sql). #}
{% hands_on inclusions %}
{% from "phases/litemset/widened.sql" import widened with context %}

{% call table("inclusions", per_shard=true) %}
select itemsets.id as pattern_id, inclusions.customer, inclusions.position, added.occurrence, added.nth,
    inclusions.occurrence as prefix_occurrence, inclusions.nth as prefix_nth
from {{ widened(t.large) }}
{% endcall %}
