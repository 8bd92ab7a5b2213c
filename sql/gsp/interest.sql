{# R-interesting patterns: drops from `kept` each p whose support is explained by a q that has a parent in place of one item.
   Patterns are looked up by their spelling: their sorted (step, symbol) pairs, as text. #}
{% hands_on kept %}
{% include "phases/members.sql" %}

{% macro spelling(symbol) -%}
{% set member = engine.pack("members.step", symbol) %}
string_agg(cast({{ member }} as varchar), ' ' order by {{ member }})
{%- endmacro %}

{% call table("spellings") %}
select id, {{ spelling("members.symbol") }} as spelling from {{ t.members }} as members group by id
{% endcall %}

{% call table("generalised") %}
select replaced.id, child.support_count as child_count, parent.support_count as parent_count,
    {{ spelling("case when members.node = replaced.node then parent.symbol else members.symbol end") }} as spelling
from {{ t.members }} as replaced
join {{ t.items }} as child on child.symbol = replaced.symbol
join {{ t.edges }} as edges on edges.child = child.item
join {{ t.items }} as parent on parent.item = edges.parent
join {{ t.members }} as members on members.id = replaced.id
group by replaced.id, replaced.node, parent.symbol, child.support_count, parent.support_count
{% endcall %}

{# In whole numbers and decimals, so that a pattern exactly at the level stays. #}
{% call table("kept") %}
select * from {{ t.kept }} as kept
anti join (
    select p.id
    from {{ t.generalised }} as generalised
    join {{ t.spellings }} as spellings on spellings.spelling = generalised.spelling
    join {{ t.kept }} as q on q.id = spellings.id
    join {{ t.kept }} as p on p.id = generalised.id
    where cast(p.support_count * generalised.parent_count as decimal(19, 0))
        < cast(q.support_count * generalised.child_count as decimal(19, 0)) * {{ option.min_interest }}
) as explained on explained.id = kept.id
{% endcall %}
