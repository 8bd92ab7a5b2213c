{# All that the analyses do with lists, apart from labels.sql. The rest is plain joins. #}

{# A query with a row for each element of `list` in `table`: the `kept` columns, `element` and its `index` from 1. #}
{% macro elements(table, kept, list, element, index) -%}
select {{ kept }}, unnest(l.{{ list }}) as {{ element }}, generate_subscripts(l.{{ list }}, 1) as {{ index }}
from {{ table }} as l
{%- endmacro %}

{# A pattern as rows of (entry, step, items), and those as rows of (entry, step, item). #}
{% macro steps_of(table) -%}
{{ elements(table, "l.entry", "pattern", "items", "step") }}
{%- endmacro %}

{% macro items_of(table) -%}
select l.entry, l.step, unnest(l.items) as item from {{ table }} as l
{%- endmacro %}

{% macro only_item(item) -%}
[{{ item }}]
{%- endmacro %}

{% macro all_but_last_step(steps) -%}
{{ steps }}[:-2]
{%- endmacro %}

{% macro last_step(steps) -%}
{{ steps }}[-1]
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
