{# Reads an answer. The one row has the width of each column's widest cell. #}
{% from "output/cells.sql" import cells, width %}
select
{% for column in columns %}
    max({{ width("c%d" % loop.index, column) }}){{ "," if not loop.last }}
{% endfor %}
from (
{{ cells(rows, columns, ordered=false) }}
)
