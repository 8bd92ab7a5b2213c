{# Reads an answer. A row is one of its rows, with lists and structs as JSON text.
   Text that a spreadsheet would run as a formula gets an apostrophe first; a plain number is left alone. #}
{% from "output/json.sql" import as_json %}
select
{% for name, kind in rows.types.items() %}
{% set column = name | identifier %}
{% if name in nested %}
    {{ as_json(column, kind) }}
{%- elif kind in ("VARCHAR", "BLOB") or kind.startswith("ENUM") %}
{% set text = "cast(%s as varchar)" % column %}
    case when regexp_matches({{ text }}, '^\s*[-=+@]') and not regexp_full_match({{ text }}, '[-+]?\d*\.?\d+')
        then '''' || {{ text }} else {{ text }}
    end
{%- else %}
    {{ column }}
{%- endif %} as {{ column }}{{ "," if not loop.last }}
{% endfor %}
from ({{ rows.select }})
