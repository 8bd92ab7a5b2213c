{# Reads a source. A row is one of its distinct times, as text. A blank is no time. #}
select text, trim(regexp_replace(text, '[\s\pZ]+', ' ', 'g')) as spaced
from (select distinct cast({{ name | identifier }} as varchar) as text from {{ table.sql }} as source) as texts
where regexp_matches(text, '[^\s\pZ]')
