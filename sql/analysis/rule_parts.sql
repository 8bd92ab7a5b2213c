{# From mined patterns: `splits` has each one of several steps, split before its last, and its parts are `requested`.
   Looking for those is the costly part. So where the antecedent was mined too, and the confidence is known, a rule
   that cannot be in the answer goes here. #}
{% hands_on splits, requested %}
{% from "analysis/rule_order.sql" import confidence, rule_order with context %}

{% call view("splits") %}
select {{ engine.all_but_last_step("p.pattern") }} as antecedent, {{ engine.last_step("p.pattern") }} as consequent,
    {{ engine.one_step(engine.last_step("p.pattern")) }} as ending, p.pattern, p.support_count, p.support,
    p.n_items as __n_items, p.__ordinal
from {{ t.patterns }} as p
where p.n_steps > 1
{% endcall %}

{# Lift is not known yet, so `place` means nothing in that order. #}
{% call when(on.some_rules) %}
{% call view("splits") %}
select *
from (
    select *, row_number() over (partition by confidence is null order by {{ rule_order(lift=0) }}) as place
    from (
        select splits.*, {{ confidence("splits", "head") }} as confidence
        from {{ t.splits }} as splits
        left join {{ t.patterns }} as head on head.pattern = splits.antecedent
    ) as splits
    where confidence is null or confidence >= {{ option.min_confidence }}
) as ranked
where confidence is null or {{ option.sort_by }} = 'lift' or place <= {{ option.most_rules }}
{% endcall %}
{% endcall %}
{{ store("splits") }}

{% call table("requested") %}
select antecedent as pattern from {{ t.splits }} as splits
union
select ending as pattern from {{ t.splits }} as splits
{% endcall %}
