{# The taxonomy as edges(child, parent), in one type with the source's items. A root may have a null parent.
   `columns` are child and parent, or a dimension table's levels from the item upward. #}
{% call view("source") %}
select {{ source_columns | join(", ") }}, {{ as_node("item") }} as item from {{ t.source }} as source
{% endcall %}

{% if by_levels %}
{% call table("entries") %}
select row_number() over () as entry,
    {% for column in columns %}cast({{ column }} as varchar) as level{{ loop.index0 }}{{ ", " if not loop.last }}{% endfor %}

from {{ t.taxonomy }} as taxonomy
where {{ columns[0] }} is not null
{% endcall %}

{% call table("levels") %}
{% for column in columns[1:] %}
select entry, level0 as item, {{ loop.revindex }} as depth, level{{ loop.index }} as name from {{ t.entries }} as entries
{{ "union all" if not loop.last }}
{% endfor %}
{% endcall %}

{% include "taxonomy/levels.sql" %}
{% else %}
{% call view("edges") %}
select {{ as_node(columns[0]) }} as child, {{ as_node(columns[1]) }} as parent from {{ t.taxonomy }} as taxonomy
{% endcall %}
{% endif %}

{% include "taxonomy/ancestors.sql" %}
