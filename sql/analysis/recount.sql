{# Counts the `requested` patterns on the source, and adds them to `known`. #}
{% hands_on known %}
{% include "analysis/entries.sql" %}
{% include "analysis/matches.sql" %}
{% include "analysis/supports.sql" %}

{% call table("known") %}
select label, known.pattern, support_count, support from {{ t.known }} as known
union all
select label, supports.pattern, support_count, support from {{ t.supports }} as supports
{% endcall %}
