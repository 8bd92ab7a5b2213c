{# Reads delimited files. A row is a file's row that is not blank, after its file and its place
   if `numbered`. Every option is spelled out, so that a ragged
   row is an error and `007`, `NA` and `C#` stay as they are. Each file has its own read_csv: given a long
   list, DuckDB drops whatever follows an unclosed quote without a word. #}
{% for sheet in sheets %}
select
{% if numbered %}
    {{ sheet.file.name | literal }}, ordinality,
{% endif %}
{% for column in columns %}
    nullif(trim(c{{ sheet.position(column) }}), '') as {{ column | identifier }}{{ "," if not loop.last }}
{% endfor %}
from read_csv(
    {{ sheet.file.sql }},
    auto_detect = false, header = false, skip = {{ sheet.skip }}, hive_partitioning = false,
    delim = {{ sheet.delimiter | literal }}, quote = '"', escape = '"', compression = {{ sheet.file.compression }},
    max_line_size = {{ sheet.file.line_limit }}, buffer_size = {{ sheet.file.line_limit }},
    columns = { {% for n in range(sheet.width) %}c{{ n }}: 'varchar'{{ ", " if not loop.last }}{% endfor %} }
){{ " with ordinality" if numbered }}
where {% for n in range(sheet.width) %}trim(c{{ n }}) <> ''{{ " or " if not loop.last }}{% endfor %}

{{ "union all" if not loop.last }}
{% endfor %}
