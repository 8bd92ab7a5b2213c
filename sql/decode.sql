{# From ids back to items: each pattern is spelled from its prefix, down the tree. #}
{% from "labels.sql" import first_step, new_step, widen_last_step with context %}

{% call view("branches") %}
select id, prefix, code from {{ t.found }} as found
{% endcall %}

{# If only some are kept, spell just those and their prefixes. #}
{% call when(on.selective) %}
{% call(previous) repeat("branches", "select id, prefix, code from " ~ t.kept ~ " as kept") %}
select id, prefix, code from {{ t.found }} as found where id in (select prefix from {{ previous }} as previous)
{% endcall %}
{% call table("branches") %}
select distinct id, prefix, code from {{ t.branches }} as branches
{% endcall %}
{% endcall %}

{% set start %}
select b.id, '(' || n.label as label, {{ first_step("n.step") }} as steps
from {{ t.branches }} as b
join {{ t.names }} as n on n.symbol = b.code >> 1
where b.prefix = 0
{% endset %}
{% call(previous) repeat("spelled", start) %}
select b.id, p.label || case when b.code % 2 = 1 then ', ' else ') -> (' end || n.label as label,
    case when b.code % 2 = 1 then {{ widen_last_step("p.steps", "n.step") }} else {{ new_step("p.steps", "n.step") }} end
        as steps
from {{ previous }} as p
join {{ t.branches }} as b on b.prefix = p.id
join {{ t.names }} as n on n.symbol = b.code >> 1
{% endcall %}

{% call table("patterns") %}
select s.label || ')' as label, k.support_count,
    k.support_count / cast({{ scalar("totals", "n_sequences") }} as double) as support,
    k.n_steps, k.n_items, s.steps as pattern, k.place as __place
from {{ t.spelled }} as s
join {{ t.kept }} as k on k.id = s.id
{% endcall %}
