{# Whether any transaction has two events. If not, there are no item sets to look for. #}
select count(*) from (select 1 as one from {{ t.placed }} as placed where shared limit 1) as found
