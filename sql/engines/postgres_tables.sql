{# Reads Postgres's catalog, in its own dialect. A row is one of the first tables and views that the role can read. #}
select cast(cast(c.oid as regclass) as text) as name
from pg_class as c
join pg_namespace as n on n.oid = c.relnamespace
where c.relkind in ('r', 'p', 'v', 'm', 'f') and has_table_privilege(c.oid, 'select')
    and n.nspname <> 'information_schema' and n.nspname !~ '^pg_' and c.relname !~ '^seqmine_'
order by not pg_table_is_visible(c.oid), name
limit 40
