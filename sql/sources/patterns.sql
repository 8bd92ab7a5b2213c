{# Reads a source of patterns. A row is one pattern, as a list of lists. #}
{% from "sources/text.sql" import as_json_text %}
{% set text = as_json_text(name | identifier, table.columns[name]) %}
(select
{% if not is_text %}
    {{ name | identifier }}
{%- elif dialect == "postgres" %}
    cast({{ text }} as jsonb)
{%- elif dialect == "spark" %}
    native_from_json({{ text }}, 'array<array<string>>')
{%- else %}
    from_json({{ text }}, '[["varchar"]]')
{%- endif %} as pattern
from {{ table.sql }} as source)
