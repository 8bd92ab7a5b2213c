{# Whether any transaction has two large items. If not, there are no item sets to look for. #}
select count(*) > count(distinct position) from {{ t.occurrences }} as occurrences
