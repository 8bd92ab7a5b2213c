{# The `taxonomy` as rows of (child, parent), in a type that it shares with the items of `source`, and a row for any `fault`. #}
{% from "macros/common.sql" import quoted %}
{{ reads("source") }}
{% set by_levels = given.taxonomy_levels ~ " is not null" %}
{% set names = "if(%s, %s, ['child', 'parent'])" % (by_levels, option.taxonomy_levels) %}

{% call table("cells") %}
from {{ shared("macros/parts/columns.sql", source=given.taxonomy, has_ids="false",
    wanted=names, options="repeat([if(%s, 'taxonomy_levels', 'taxonomy')], len(%s))" % (by_levels, names)) }}
{% endcall %}

{% call view("edges") %}
select child, parent from {{ t.cells }}
{% endcall %}

{% call when(by_levels) %}
{% call table("levels") %}
select entry, names[1] as item, unnest(range(len(names) - 1, 0, -1)) as depth, unnest(names[2:]) as name
from query('select row_number() over () as entry, ['
    || array_to_string([{{ quoted("trim(c)") }} || '::varchar' for c in {{ names }}], ', ') || '] as names from {{ t.cells }}')
where names[1] is not null
{% endcall %}
{% include "input/taxonomy/levels.sql" %}
{% endcall %}

{# A union finds the type that items and nodes share. As text 1.0 is not 1, and as floats large integers merge. #}
{% call view("nodes") %}
select item from {{ t.source }} where false
union all select child from {{ t.edges }} where false
union all select parent from {{ t.edges }} where false
{% endcall %}

{% call view("types") %}
select list_distinct([unpack(typeof(columns(*)))]) as types
from (select any_value(columns({{ names }}[:if({{ by_levels }}, 1, 2)])) from {{ t.cells }} where false),
    (select any_value(item) as __item from {{ t.source }} where false)
{% endcall %}

select distinct cast_to_type(e.child, n.item) as child, cast_to_type(e.parent, n.item) as parent
from {{ t.edges }} as e left join {{ t.nodes }} as n on false
union all by name
select __fault as fault from {{ t.cells }} where __fault is not null
union all by name
select 'Items and nodes are of the types ' || array_to_string(list_sort(types), ', ') || '. Give them one type in a view.' as fault
from {{ t.types }}
where len(types) > 1 and regexp_matches(types::varchar, 'FLOAT|DOUBLE|DECIMAL') and (
    {{ by_levels }} or regexp_matches(types::varchar, 'VARCHAR|ENUM') or exists (
        from (
            select item::varchar as node from {{ t.source }}
            union all select unnest([child::varchar, parent::varchar]) from {{ t.edges }}
        )
        where regexp_matches(types::varchar, 'FLOAT|DOUBLE') and regexp_full_match(node, if(list_contains(types, 'FLOAT'), '-?\d{8,}', '-?\d{16,}'))
    )
)
