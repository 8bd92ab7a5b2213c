{# From mined patterns: each one of several steps, split before its last, and the parts that are still to be counted.
   A pattern in the answer has its true count. One that a filter, `keep` or top_k left out does not. #}
{% from "labels.sql" import all_but_last_step, first_step, last_step with context %}

{% call view("known") %}
select p.label, p.pattern, p.support_count, p.support from {{ t.patterns }} as p
{% endcall %}

{% call table("splits") %}
select {{ all_but_last_step("p.pattern") }} as antecedent, {{ last_step("p.pattern") }} as consequent,
    {{ first_step(last_step("p.pattern")) }} as ending, p.support_count, p.support, p.n_items, p.__place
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
where not exists (select 1 from {{ t.known }} as k where k.pattern = parts.pattern)
{% endcall %}
