{# The taxonomy as edges(child, parent), in one type with the source's items. A root may have a null parent.
   `columns` are child and parent, or a dimension table's levels from the item upward. #}
{% from "input/taxonomy/numbers.sql" import as_text, spellings %}
{% if spellers %}
{% call table("spellings") %}
{{ spellings(spellers) }}
{% endcall %}
{% endif %}

{# A float or decimal that meets text takes the spelling that it has there, which `spelling` joins. #}
{% macro as_node(column, kind, alias) -%}
{% if kind == "other" %}
cast({{ column }} as {{ node_type }})
{%- elif spellers %}
coalesce({{ alias }}.spelled, {{ as_text(column, kind) }})
{%- else %}
cast({{ as_text(column, kind) }} as {{ node_type }})
{%- endif %}
{%- endmacro %}
{% macro spelling(column, kind, alias) -%}
{% if spellers and kind != "other" %}
left join {{ t.spellings }} as {{ alias }} on {{ alias }}.shortest = {{ as_text(column, kind) }}
{% endif %}
{%- endmacro %}

{% call view("source") %}
select {{ source_columns | join(", ") }}, {{ as_node("item", item_kind, "items") }} as item
from {{ t.source }} as source {{ spelling("item", item_kind, "items") }}
{% endcall %}

{% if by_levels %}
{% call table("entries") %}
select row_number() over () as entry, {{ as_node(columns[0], kinds[0], "items") }} as level0
    {% for column in columns[1:] %}, {{ as_text(column, kinds[loop.index]) }} as level{{ loop.index }}{% endfor %}

from {{ t.taxonomy }} as taxonomy {{ spelling(columns[0], kinds[0], "items") }}
where {{ columns[0] }} is not null
{% endcall %}

{% call table("levels") %}
{% for column in columns[1:] %}
select entry, level0 as item, {{ loop.revindex }} as depth, level{{ loop.index }} as name from {{ t.entries }} as entries
{{ "union all" if not loop.last }}
{% endfor %}
{% endcall %}

{% include "input/taxonomy/levels.sql" %}
{% else %}
{% call view("edges") %}
select {{ as_node(columns[0], kinds[0], "children") }} as child, {{ as_node(columns[1], kinds[1], "parents") }} as parent
from {{ t.taxonomy }} as taxonomy
{{ spelling(columns[0], kinds[0], "children") }}
{{ spelling(columns[1], kinds[1], "parents") }}
{% endcall %}
{% endif %}

{% include "input/taxonomy/ancestors.sql" %}
