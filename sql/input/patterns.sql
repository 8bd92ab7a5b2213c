{# Reads a source of patterns. A row is one pattern, as a list of lists. #}
{% set column = name | identifier %}
(select {{ engine.json_pattern(engine.json_text(column, table.columns[name])) if is_text else column }} as pattern
from {{ table.sql }} as source)
