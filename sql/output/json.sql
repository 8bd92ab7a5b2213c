{# An answer's values as JSON. It has no word for NaN or an infinity, so those are written as strings. #}
{% from "input/text.sql" import quote_bare %}
{% macro as_json(column, kind) -%}
{% if "DOUBLE" in kind or "FLOAT" in kind %}
cast({{ quote_bare("to_json(%s)" % column, "NaN|-?Infinity") }} as json)
{%- else %}
to_json({{ column }})
{%- endif %}
{%- endmacro %}

{% macro json_rows(rows) -%}
select
{% for name, kind in rows.types.items() %}
    {{ as_json(name | identifier, kind) }} as {{ name | identifier }}{{ "," if not loop.last }}
{% endfor %}
from ({{ rows.select }})
{%- endmacro %}
