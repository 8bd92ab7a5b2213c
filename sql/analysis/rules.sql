{# From splits and the `known` counts of their parts: a rule for each pattern of several steps. #}
{% hands_on answer %}
{% set confidence = "splits.support_count / cast(head.support_count as double)" %}

{% call table("answer") %}
select head.label || ' => ' || tail.label as label, splits.antecedent, splits.consequent, splits.support_count, splits.support,
    {{ confidence }} as confidence, {{ confidence }} / tail.support as lift,
    splits.n_items as __n_items, splits.__ordinal
from {{ t.splits }} as splits
join {{ t.known }} as head on head.pattern = splits.antecedent
join {{ t.known }} as tail on tail.pattern = splits.ending
where {{ confidence }} >= {{ option.min_confidence }}
{% endcall %}
