{# The threshold, where none is given. From `patterns`, the AFFORDED most frequent: just above the last of them. #}
select case when count(*) = {{ AFFORDED }} then greatest(min(support_count) + 1, {{ FEWEST }}) else {{ FEWEST }} end as least_count
from {{ t.patterns }} as p
