{# Reads an answer. A row is one of its rows as a line of aligned cells. #}
{% from "output/cells.sql" import cells, width %}
select concat(
{% for column in columns %}
{% set cell = "c%d" % loop.index %}
{% set padding = "repeat(' ', %d - %s)" % (column.width, width(cell, column)) %}
{% if column.right %}
    {{ padding }}, {{ cell }}
{%- elif loop.last %}
    {{ cell }}
{%- else %}
    {{ cell }}, {{ padding }}
{%- endif %}{{ ", '  '," if not loop.last }}
{% endfor %}
) as {{ heading | identifier }}
from (
{{ cells(rows, columns, ordered=true) }}
)
