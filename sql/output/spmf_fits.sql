{# Reads patterns of integers. The one row says whether SPMF's format can hold their items as they are. #}
select coalesce(min(item) >= 0 and max(item) < 1000000000000000000, true)
from (select unnest(flatten(pattern)) as item from {{ rows.table }})
