{# From entry_items(entry, step, item): the patterns as a tree, so that they share the work on a common prefix.

   asked       each pattern once, with sorted steps. Its `node` sorts as the patterns do
   nodes       a node is its `parent` (0 for none), then `item_set` as its `step`th step
   item_sets   an item set is the `smaller` one (0 for none) plus the item `symbol` #}
{% hands_on alphabet, asked, nodes, item_sets %}
{% from "labels.sql" import item_label, spell_first, spell_next with context %}

{# Joined up, with a 0 between steps, the spellings make a path: a text that sorts as a pattern does. #}
{% call table("alphabet") %}
select item, symbol, cast(1000000000 + symbol as varchar) as spelling, [item] as step, {{ item_label("item") }} as label
from (
    select items.item, cast(row_number() over (order by {{ item_order("items.item") }}) as int) as symbol
    from (select distinct item from {{ t.entry_items }} as entry_items) as items
) as numbered
{% endcall %}

{% call table("members") %}
select entry, step, symbol,
    cast(row_number() over (partition by entry order by step, symbol) as int) as nth,
    lead(step) over (partition by entry order by step, symbol) as next_step
from (
    select distinct entry_items.entry, cast(entry_items.step as int) as step, alphabet.symbol
    from {{ t.entry_items }} as entry_items
    join {{ t.alphabet }} as alphabet on alphabet.item = entry_items.item
) as members
{% endcall %}

{# Each entry up to each of its items. #}
{% set start %}
select members.*, alphabet.spelling as path, '' as parent_path, alphabet.spelling as set_path, '' as smaller_path,
    {{ spell_first("alphabet") }}
from {{ t.members }} as members
join {{ t.alphabet }} as alphabet on alphabet.symbol = members.symbol
where members.nth = 1
{% endset %}
{% set same_step = "members.step = p.step" %}
{% call(previous) repeat("spelled", start) %}
select members.*,
    p.path || case when {{ same_step }} then '' else '0' end || alphabet.spelling as path,
    case when {{ same_step }} then p.parent_path else p.path end as parent_path,
    case when {{ same_step }} then p.set_path else '' end || alphabet.spelling as set_path,
    case when {{ same_step }} then p.set_path else '' end as smaller_path,
    {{ spell_next("p", "alphabet", same_step) }}
from {{ previous }} as p
join {{ t.members }} as members on members.entry = p.entry and members.nth = p.nth + 1
join {{ t.alphabet }} as alphabet on alphabet.symbol = members.symbol
{% endcall %}
{{ store("spelled") }}

{% call table("item_sets") %}
select cast(row_number() over (order by set_path) as int) as item_set, set_path, smaller_path, symbol
from (select distinct set_path, smaller_path, symbol from {{ t.spelled }} as spelled) as item_sets
{% endcall %}

{% call table("nodes") %}
select cast(row_number() over (order by path) as int) as node, path, parent_path, item_sets.item_set, step, entry
from (
    select path, parent_path, set_path, step, min(case when next_step is null then entry end) as entry
    from {{ t.spelled }} as spelled
    where next_step is null or next_step > step
    group by path, parent_path, set_path, step
) as nodes
join {{ t.item_sets }} as item_sets on item_sets.set_path = nodes.set_path
{% endcall %}

{% call table("asked") %}
select nodes.node, spelled.label || ')' as label, spelled.step as n_steps, spelled.nth as n_items, spelled.steps as pattern
from {{ t.spelled }} as spelled
join {{ t.nodes }} as nodes on nodes.entry = spelled.entry
where spelled.next_step is null
{% endcall %}

{# From paths to numbers. #}
{% call table("item_sets") %}
select larger.item_set, coalesce(subset.item_set, 0) as smaller, larger.symbol
from {{ t.item_sets }} as larger
left join {{ t.item_sets }} as subset on subset.set_path = larger.smaller_path
{% endcall %}

{% call table("nodes") %}
select nodes.node, coalesce(parents.node, 0) as parent, nodes.item_set, nodes.step
from {{ t.nodes }} as nodes
left join {{ t.nodes }} as parents on parents.path = nodes.parent_path
{% endcall %}
