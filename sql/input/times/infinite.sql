{# Reads a source. The row, if there is one, is a time that is NaN or infinite. #}
{% from "input/text.sql" import finite %}
select cast({{ name | identifier }} as varchar) as text
from {{ table.sql }} as source
where not {{ finite(name | identifier, table.columns[name]) }}
limit 1
