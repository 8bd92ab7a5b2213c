{# Reads patterns as JSON text. The row, if there is one, is not a list of lists of items. #}
{% from "input/text.sql" import as_json_text %}
{% set item = '\\s*("(?:[^"\\\\]|\\\\.)*"|[-+.\\w]+)\\s*' %}
{% set step = "\\s*\\[%s(,%s)*\\]\\s*" % (item, item) %}
select text
from (select {{ as_json_text(name | identifier, table.columns[name]) }} as text from {{ table.sql }} as source) as patterns
where not ({{ "json_valid(text) and " if dialect == "duckdb" }}regexp_full_match(text, {{ ("\\s*\\[%s(,%s)*\\]\\s*" % (step, step)) | literal }}))
limit 1
