{# From mined patterns: `splits` has each one of several steps, split before its last. A part is `known` if it is in the
   answer, which has its true count. One that a filter, `keep` or top_k left out is `requested`, to be counted. #}
{% hands_on splits, known, requested %}

{% call view("known") %}
select p.label, p.pattern, p.support_count, p.support from {{ t.patterns }} as p
{% endcall %}

{% call table("splits") %}
select {{ engine.all_but_last_step("p.pattern") }} as antecedent, {{ engine.last_step("p.pattern") }} as consequent,
    {{ engine.one_step(engine.last_step("p.pattern")) }} as ending, p.support_count, p.support, p.n_items, p.__ordinal
from {{ t.patterns }} as p
where p.n_steps > 1
{% endcall %}

{% call table("requested") %}
select parts.pattern
from (
    select antecedent as pattern from {{ t.splits }} as splits
    union
    select ending as pattern from {{ t.splits }} as splits
) as parts
where not exists (select 1 from {{ t.known }} as known where known.pattern = parts.pattern)
{% endcall %}
