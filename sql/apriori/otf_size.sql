{# At most how many candidates otf-generate would make. #}
select coalesce(sum(x.n * y.n), 0)
from {{ t.pairs }} as pairs
join (select litemset{{ k }} as a, count(*) as n from {{ t["L" ~ k] }} as x group by 1) as x on x.a = pairs.a
join (select litemset1 as b, count(*) as n from {{ t["L" ~ stride] }} as y group by 1) as y on y.b = pairs.b
