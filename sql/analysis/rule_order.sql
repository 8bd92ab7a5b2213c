{# What rules are ranked by. Import this `with context`. #}
{% macro confidence(rule, antecedent) %}{{ rule }}.support_count / cast({{ antecedent }}.support_count as double){% endmacro %}

{# Ties come in the order of their patterns. #}
{% macro rule_order(lift="lift") -%}
case {{ option.sort_by }} when 'lift' then {{ lift }} when 'confidence' then confidence else 0 end desc, support_count desc, __n_items, __ordinal
{%- endmacro %}
