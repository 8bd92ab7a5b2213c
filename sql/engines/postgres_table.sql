{# Reads Postgres's catalog, in its own dialect. The row, if there is one, is what the given name finds. #}
select quote_ident(n.nspname) || '.' || quote_ident(c.relname), c.oid, cast(c.relkind as text)
from pg_class as c
join pg_namespace as n on n.oid = c.relnamespace
where c.oid = to_regclass(%s)
