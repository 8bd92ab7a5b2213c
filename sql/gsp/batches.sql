{# From `join_sizes`: ranges of ids that each make about `size` candidates. #}
select min(id), max(id)
from (select id, cast(sum(n) over (order by id) // {{ size }} as bigint) as batch from {{ t.join_sizes }} as sizes) as batches
group by batch
order by batch
