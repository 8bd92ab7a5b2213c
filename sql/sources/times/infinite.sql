{# Reads a source. The row, if there is one, is a time that is NaN or infinite. #}
select cast({{ name | identifier }} as varchar) as text
from {{ table.sql }} as source
where not isfinite({{ name | identifier }})
limit 1
