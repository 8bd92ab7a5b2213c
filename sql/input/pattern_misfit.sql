{# Reads patterns as JSON text. The row, if there is one, is not a list of lists of items. #}
{% set item = '\\s*("(?:[^"\\\\]|\\\\.)*"|[-+.\\w]+)\\s*' %}
{% set step = "\\s*\\[%s(,%s)*\\]\\s*" % (item, item) %}
select text
from (select {{ engine.json_text(name | identifier, table.columns[name]) }} as text from {{ table.sql }} as source) as patterns
where not ({{ engine.is_json("text") }} and regexp_full_match(text, {{ ("\\s*\\[%s(,%s)*\\]\\s*" % (step, step)) | literal }}))
limit 1
