{# From entry_items(entry, step, item): the patterns as a tree, so that they share the work on a common prefix.

   asked       each pattern once, with sorted steps. Its `node` sorts as the patterns do
   nodes       a node is its `parent` (0 for none), then `item_set` as its `step`th step
   item_sets   an item set is the `smaller` one (0 for none) plus the item `symbol` #}
{% from "labels.sql" import first_step, item_label, new_step, widen_last_step with context %}
{% from "analysis/lists.sql" import only_item with context %}

{# Joined up, with a 0 between steps, the spellings make a text that sorts as a pattern does. #}
{% call table("alphabet") %}
select item, symbol, cast(1000000000 + symbol as varchar) as spelling, {{ only_item("item") }} as alone,
    {{ item_label("item") }} as label
from (
    select i.item, cast(row_number() over (order by {{ item_order("i.item") }}) as int) as symbol
    from (select distinct item from {{ t.entry_items }} as entry_items) as i
) as numbered
{% endcall %}

{% call table("letters") %}
select entry, step, symbol,
    cast(row_number() over (partition by entry order by step, symbol) as int) as nth,
    lead(step) over (partition by entry order by step, symbol) as next_step
from (
    select distinct i.entry, cast(i.step as int) as step, a.symbol
    from {{ t.entry_items }} as i
    join {{ t.alphabet }} as a on a.item = i.item
) as coded
{% endcall %}

{% set start %}
select l.entry, l.nth, l.step, l.next_step, l.symbol,
    a.spelling as path, '' as parent_path, a.spelling as set_path, '' as smaller_path,
    '(' || a.label as label, {{ first_step("a.alone") }} as steps
from {{ t.letters }} as l
join {{ t.alphabet }} as a on a.symbol = l.symbol
where l.nth = 1
{% endset %}
{% call(previous) repeat("spelling", start) %}
select l.entry, l.nth, l.step, l.next_step, l.symbol,
    p.path || case when l.step = p.step then '' else '0' end || a.spelling as path,
    case when l.step = p.step then p.parent_path else p.path end as parent_path,
    case when l.step = p.step then p.set_path else '' end || a.spelling as set_path,
    case when l.step = p.step then p.set_path else '' end as smaller_path,
    p.label || case when l.step = p.step then ', ' else ') -> (' end || a.label as label,
    case when l.step = p.step then {{ widen_last_step("p.steps", "a.alone") }} else {{ new_step("p.steps", "a.alone") }} end
        as steps
from {{ previous }} as p
join {{ t.letters }} as l on l.entry = p.entry and l.nth = p.nth + 1
join {{ t.alphabet }} as a on a.symbol = l.symbol
{% endcall %}

{% call table("spelling") %}
select * from {{ t.spelling }} as spelling
{% endcall %}

{% call table("item_sets") %}
select cast(row_number() over (order by set_path) as int) as item_set, set_path, smaller_path, symbol
from (select distinct set_path, smaller_path, symbol from {{ t.spelling }} as spelling) as found
{% endcall %}

{% call table("nodes") %}
select cast(row_number() over (order by n.path) as int) as node, n.path, n.parent_path, s.item_set, n.step, n.entry
from (
    select path, parent_path, set_path, step, min(case when next_step is null then entry end) as entry
    from {{ t.spelling }} as spelling
    where next_step is null or next_step > step
    group by path, parent_path, set_path, step
) as n
join {{ t.item_sets }} as s on s.set_path = n.set_path
{% endcall %}

{% call table("asked") %}
select n.node, s.label || ')' as label, s.step as n_steps, s.nth as n_items, s.steps as pattern
from {{ t.spelling }} as s
join {{ t.nodes }} as n on n.entry = s.entry
where s.next_step is null
{% endcall %}

{% call table("item_sets") %}
select s.item_set, coalesce(p.item_set, 0) as smaller, s.symbol
from {{ t.item_sets }} as s
left join {{ t.item_sets }} as p on p.set_path = s.smaller_path
{% endcall %}

{% call table("nodes") %}
select n.node, coalesce(p.node, 0) as parent, n.item_set, n.step
from {{ t.nodes }} as n
left join {{ t.nodes }} as p on p.path = n.parent_path
{% endcall %}
