{# From what matches.sql hands on: a row for each item of the patterns that the source never has. #}
select item from {{ t.alphabet }} as alphabet
where not exists (select 1 from {{ t.purchases }} as purchases where purchases.symbol = alphabet.symbol)
order by symbol
