{# Reads a source's plan, given as JSON, and its name, in Postgres's own dialect. A row is the oid of a table
   that the source reads, or of one that such a table is a partition of. #}
with scanned as (
    select c.oid
    from pg_class as c
    join pg_namespace as n on n.oid = c.relnamespace
    where (n.nspname, c.relname) in (
        select scan ->> 'Schema', scan ->> 'Relation Name' from jsonb_path_query(cast(%s as jsonb), 'strict $.**') as scan
    ) or quote_ident(n.nspname) || '.' || quote_ident(c.relname) = %s
)
select oid from scanned
union
select cast(pg_partition_ancestors(oid) as oid) from scanned
