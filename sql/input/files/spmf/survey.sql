{# Reads the data lines. The one row says whether they have time stamps, and items too large for an integer. #}
select bool_or(contains(line, '<')), bool_or(regexp_matches(line, '(^| )\d{10}'))
from {{ t.spmf_data }}
