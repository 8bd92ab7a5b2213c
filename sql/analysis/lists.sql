{# All that the analyses do with lists, apart from labels.sql. The rest is plain joins. #}

{# A pattern as rows of (entry, step, items). #}
{% macro steps_of(table) -%}
{% if dialect == "duckdb" -%}
select l.entry, unnest(l.pattern) as items, generate_subscripts(l.pattern, 1) as step
from {{ table }} as l
{%- else -%}
{% set json = dialect == "postgres" %}
select entry, native_{{ "jsonb_array_element(pattern, step - 1)" if json else "element_at(pattern, step)" }} as items, step
from (
    select entry, pattern, unnest(generate_series(1, {{ "native_jsonb_" if json }}array_length(pattern))) as step
    from {{ table }} as l
) as steps
{%- endif %}
{%- endmacro %}

{# Those as rows of (entry, step, item). Out of jsonb the items come as text, and are cast to `item_type`. #}
{% macro items_of(table) -%}
{% if dialect == "postgres" -%}
select l.entry, l.step, cast(native_jsonb_array_elements_text(nullif(l.items, 'null')) as {{ item_type }}) as item
from {{ table }} as l
{%- else -%}
select l.entry, l.step, unnest(l.items) as item from {{ table }} as l
{%- endif %}
{%- endmacro %}

{# An order by for ids. On Postgres one of several columns is jsonb, which has an order of its own. #}
{% macro id_order(id) -%}
{% for name, kind in (id_fields if dialect == "postgres" else {}).items() -%}
cast(native_jsonb_extract_path_text({{ id }}, {{ name | literal }}) as {{ kind }}){{ ", " if not loop.last }}
{%- else -%}
{{ id }}
{%- endfor %}
{%- endmacro %}

{% macro only_item(item) -%}
[{{ item }}]
{%- endmacro %}

{# Lists of times and of gaps are flat. #}
{% macro begun(value="") -%}
[{{ value }}]
{%- endmacro %}

{% macro appended(list, value) -%}
list_append({{ list }}, {{ value }})
{%- endmacro %}

{% macro prepended(list, value) -%}
list_prepend({{ value }}, {{ list }})
{%- endmacro %}

{% macro collected(value, order) -%}
list({{ value }} order by {{ order }})
{%- endmacro %}
