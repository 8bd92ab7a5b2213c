{# Reads Postgres's catalog, in its own dialect. A row is a column of the table with the given oid, and its type. #}
select attname, atttypid, atttypmod
from pg_attribute
where attrelid = %s and attnum > 0 and not attisdropped
order by attnum
