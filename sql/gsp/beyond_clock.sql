{# A time that is too large for the clock of time.sql, if there is one. #}
select time from {{ t.source }} as source where abs(cast(time as double)) >= 1e19 limit 1
