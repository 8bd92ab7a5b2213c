{# From splits and the counts of their parts: a rule for each pattern of several steps. #}
{% set confidence = "s.support_count / cast(a.support_count as double)" %}
{% call table("answer") %}
select a.label || ' => ' || c.label as label, s.antecedent, s.consequent, s.support_count, s.support,
    {{ confidence }} as confidence, {{ confidence }} / c.support as lift,
    s.n_items as __n_items, s.__place
from {{ t.splits }} as s
join {{ t.known }} as a on a.pattern = s.antecedent
join {{ t.known }} as c on c.pattern = s.ending
where {{ confidence }} >= {{ least_confidence }}
{% endcall %}
