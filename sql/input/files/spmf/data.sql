{# Reads an SPMF file's lines. A row is one that is not blank, a comment or metadata, with single spaces. #}
select number, cast(row_number() over (order by number) as integer) as id, line
from (select number, trim(regexp_replace(line, '[\s\pZ]+', ' ', 'g')) as line from {{ t.spmf_lines }})
where line <> '' and line[1] not in ('#', '%', '@')
