{# From the `measured` rules: those that pass min_confidence, as far as top_k, with their `__place` in the order. #}
{% hands_on answer %}
{% from "analysis/rule_order.sql" import rule_order with context %}

{% call table("answer") %}
select *
from (
    select measured.*, row_number() over (order by {{ rule_order() }}) as __place
    from {{ t.measured }} as measured
    where confidence >= {{ option.min_confidence }}
) as ranked
where __place <= {{ option.most_rules }}
{% endcall %}
