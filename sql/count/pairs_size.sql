{# About how many rows pass 2 will group: `events`, met within each value of `together`. #}
select coalesce(sum(n * n), 0) from (select count(*) as n from {{ t[events] }} as e group by {{ together }}) as meetings
