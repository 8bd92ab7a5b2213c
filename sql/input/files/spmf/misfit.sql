{# Reads the data lines. The row, if there is one, is the first that is not of the form. #}
select number, line
from {{ t.spmf_data }}
where not regexp_full_match(line, {{ form | literal }})
order by number
limit 1
