{# Drops a pattern if putting a parent in place of one item gives a large pattern that explains its support.
   Patterns are looked up by their sorted (step, symbol) pairs, as text. #}
{% from "bits.sql" import pack %}
{% include "phases/members.sql" %}

{% macro spelling(symbol) -%}
string_agg(cast({{ pack("m.step", symbol) }} as varchar), ' ' order by {{ pack("m.step", symbol) }})
{%- endmacro %}

{% call table("spellings") %}
select m.id, {{ spelling("m.symbol") }} as spelling from {{ t.members }} as m group by m.id
{% endcall %}

{% call table("generalised") %}
select x.id, child.support_count as child_count, parent.support_count as parent_count,
    {{ spelling("case when m.node = x.node then parent.symbol else m.symbol end") }} as spelling
from {{ t.members }} as x
join {{ t.items }} as child on child.symbol = x.symbol
join {{ t.edges }} as e on e.child = child.item
join {{ t.items }} as parent on parent.item = e.parent
join {{ t.members }} as m on m.id = x.id
group by x.id, x.node, parent.symbol, child.support_count, parent.support_count
{% endcall %}

{# In whole numbers and decimals, so that a pattern exactly at the level stays. #}
{% call table("kept") %}
select * from {{ t.kept }} as k
anti join (
    select p.id
    from {{ t.generalised }} as v
    join {{ t.spellings }} as s on s.spelling = v.spelling
    join {{ t.kept }} as g on g.id = s.id
    join {{ t.kept }} as p on p.id = v.id
    where cast(p.support_count * v.parent_count as decimal(19, 0))
        < cast(g.support_count * v.child_count as decimal(19, 0)) * {{ option.min_interest }}
) as explained on explained.id = k.id
{% endcall %}
