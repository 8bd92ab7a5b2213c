{# From ids back to items: each pattern is spelled from its prefix, down the tree. #}
{% from "labels.sql" import first_step, new_step, widen_last_step with context %}

{% call table("kept") %}
select id, prefix, code, n_steps, n_items, support_count, place from {{ t.kept }} as kept
{% endcall %}

{% call view("branches") %}
select * from {{ t.kept }} as kept
{% endcall %}

{# A prefix that was not kept must be spelled all the same. It has no place. #}
{% call when(on.partial) %}
{% set start %}
select distinct prefix as id from {{ t.kept }} as kept
{% endset %}
{% call(previous) repeat("prefixes", start) %}
select distinct prefix as id from {{ t.found }} as found where id in (select id from {{ previous }} as previous)
{% endcall %}
{% call table("branches") %}
select * from {{ t.kept }} as kept
union all
select f.id, f.prefix, f.code, f.n_steps, f.n_items, f.support_count, null
from {{ t.found }} as f
semi join {{ t.prefixes }} as p on p.id = f.id
anti join {{ t.kept }} as k on k.id = f.id
{% endcall %}
{% endcall %}

{% set start %}
select b.id, '(' || n.label as label, {{ first_step("n.step") }} as steps, b.n_steps, b.n_items, b.support_count, b.place
from {{ t.branches }} as b
join {{ t.names }} as n on n.symbol = b.code >> 1
where b.prefix = 0
{% endset %}
{% call(previous) repeat("spelled", start) %}
select b.id, concat(p.label, case when b.code % 2 = 1 then ', ' else ') -> (' end, n.label) as label,
    case when b.code % 2 = 1 then {{ widen_last_step("p.steps", "n.step") }} else {{ new_step("p.steps", "n.step") }} end
        as steps,
    b.n_steps, b.n_items, b.support_count, b.place
from {{ previous }} as p
join {{ t.branches }} as b on b.prefix = p.id
join {{ t.names }} as n on n.symbol = b.code >> 1
{% endcall %}

{% call table("patterns") %}
select label || ')' as label, support_count,
    support_count / cast({{ scalar("totals", "n_sequences") }} as double) as support,
    n_steps, n_items, steps as pattern, place as __place
from {{ t.spelled }} as spelled
where place is not null
{% endcall %}
