{# Sizes GSP's join before it is built: ranges of p that each make about `size` rows. #}
select min(id), max(id)
from (
    select p.id, q.n, cast(sum(q.n) over (order by p.id) // {{ size }} as bigint) as batch
    from {{ t.growing }} as p
    join (select prefix, count(*) as n from {{ t.large }} as large group by prefix) as q on q.prefix = p.suffix
) as sized
group by batch
order by batch
