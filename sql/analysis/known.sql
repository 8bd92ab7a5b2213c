{# Adds the `supports` that were counted to those that are `known`. #}
{% hands_on known %}

{% call table("known") %}
select label, known.pattern, support_count, support from {{ t.known }} as known
union all
select label, supports.pattern, support_count, support from {{ t.supports }} as supports
{% endcall %}
