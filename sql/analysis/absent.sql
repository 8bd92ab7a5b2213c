{# From alphabet and hits: a row for each item of the patterns that the source never has. #}
select a.item
from {{ t.alphabet }} as a
where not exists (select 1 from {{ t.hits }} as h where h.symbol = a.symbol)
order by a.symbol
