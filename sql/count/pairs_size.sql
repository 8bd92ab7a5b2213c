{# About how many rows pass 2 will group, if each two of `rows` meet that agree in the column `together`. #}
select coalesce(sum(n * n), 0) from (select count(*) as n from {{ t[rows] }} as met group by {{ together }}) as meetings
