{# Reads a source of patterns. A row is one pattern, as a list of lists.
   A bare number keeps its spelling, since the item may be the text 1.50. #}
{% from "input/text.sql" import as_json_text, quote_bare %}
{% set text = as_json_text(name | identifier, table.columns[name]) %}
(select
{% if not is_text %}
    {{ name | identifier }}
{%- elif dialect == "postgres" %}
    cast({{ text }} as jsonb)
{%- elif dialect == "spark" %}
    native_from_json({{ text }}, 'array<array<string>>')
{%- else %}
    from_json({{ quote_bare(text, "[-0-9][-+.0-9eE]*") }}, '[["varchar"]]')
{%- endif %} as pattern
from {{ table.sql }} as source)
