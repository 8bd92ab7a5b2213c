{# Adds the `evidence` to the `patterns`, whose ordinal is their id. #}
{% hands_on patterns %}
{% from "significant/scores.sql" import p_value, ratio %}

{% call table("patterns") %}
select label, support_count, support, n_steps, n_items, p.pattern, expected_count,
    {{ ratio("support_count", "expected_count", "one_control") }} as ratio, {{ p_value("corrected_score") }} as p_value,
    round(cast(corrected_score as decimal(19, 8)), 6) as __score, __ordinal
from {{ t.patterns }} as p
join {{ t.evidence }} as evidence on evidence.id = p.__ordinal
{% endcall %}
