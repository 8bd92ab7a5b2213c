{# Reads an SPMF file's lines. A row is one that names an item. #}
select number, trim(line)
from {{ t.spmf_lines }}
where regexp_matches(line, '^ *@ITEM\b')
order by number
