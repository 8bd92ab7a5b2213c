{# Reads a source. A row is one of its rows, with enums as text and text free of collations. #}
{% from "input/text.sql" import bytewise %}
(select
{%- for name, kind in columns.items() %}
{% set value = name | identifier if kind == table.columns[name] else "cast(%s as %s)" % (name | identifier, kind | lower) %}
 {{ bytewise(value) if kind == "VARCHAR" else value }} as {{ name | identifier }}{{ "," if not loop.last }}
{%- endfor %} from {{ table.sql }} as source)
