{# Reads this transaction's locks, in Postgres's own dialect. A row is the oid of a table that it has read, or of
   one that such a table is a part of, and a count that grows when it is read again. #}
with recursive reads as (
    select coalesce(i.indrelid, l.relation) as oid, pg_stat_get_xact_numscans(l.relation) as scans
    from pg_locks as l
    left join pg_index as i on i.indexrelid = l.relation
    where l.pid = pg_backend_pid() and l.locktype = 'relation'
    union all
    select h.inhparent, r.scans from reads as r join pg_inherits as h on h.inhrelid = r.oid
)
select oid, sum(scans) from reads group by oid
