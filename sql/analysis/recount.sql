{# Counts the `requested` patterns on the source, and adds them to `known`. #}
{% include "analysis/entries.sql" %}
{% include "analysis/matches.sql" %}
{% include "analysis/supports.sql" %}

{% call table("known") %}
select k.label, k.pattern, k.support_count, k.support from {{ t.known }} as k
union all
select s.label, s.pattern, s.support_count, s.support from {{ t.supports }} as s
{% endcall %}
