{# The full test of absorption, among the patterns that one_shorter.sql left. It is needed under a taxonomy, and
   where a max_gap with starts_with or ends_with can filter out every pattern in between.
   Each pattern is read as a data sequence, and the tree of the others' prefixes is walked through it.
   For `closed`, only patterns of equal support share a tree. #}
{% include "phases/members.sql" %}

{% call table("tiers") %}
select id, case when {{ option.closed }} then support_count else 0 end as tier from {{ t.kept }} as kept
{% endcall %}

{% call table("tree") %}
select distinct k.tier, m.prefix, m.code, m.node
from {{ t.members }} as m join {{ t.tiers }} as k on k.id = m.id
{% endcall %}

{% call when(on.taxonomy) %}
{% call view("members") %}
select id, step, symbol from {{ t.members }} as members
union
select m.id, m.step, l.ancestor from {{ t.members }} as m join {{ t.lineage }} as l on l.symbol = m.symbol
{% endcall %}
{% endcall %}

{% call table("contents") %}
select m.id, k.tier, m.step, m.symbol from {{ t.members }} as m join {{ t.tiers }} as k on k.id = m.id
{% endcall %}

{% set start %}
select c.id, n.node, c.step
from {{ t.contents }} as c
join {{ t.tree }} as n on n.tier = c.tier and n.prefix = 0 and n.code = 2 * c.symbol
{% endset %}
{% call(previous) repeat("walk", start) %}
select distinct w.id, n.node, c.step
from {{ previous }} as w
join {{ t.contents }} as c on c.id = w.id
join {{ t.tree }} as n
    on n.tier = c.tier and n.prefix = w.node and n.code = 2 * c.symbol + case when c.step = w.step then 1 else 0 end
where c.step - w.step between 0 and case when {{ option.contiguous }} then 1 else c.step end
{% endcall %}

{% call table("kept") %}
select * from {{ t.kept }} as p
anti join (
    select distinct w.node, k.tier
    from {{ t.walk }} as w join {{ t.tiers }} as k on k.id = w.id
    where w.node <> w.id
) as q on q.node = p.id and q.tier = case when {{ option.closed }} then p.support_count else 0 end
{% endcall %}
