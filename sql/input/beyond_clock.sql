{# A time that is too large for the clock of time.sql, if there is one. A double rounds some that fit up to 1e19. #}
select time from {{ t.source }} as source
where abs(cast(time as double)) >= 1e19 and not regexp_full_match(cast(time as varchar), '-?[0-9]{19}([.][0-9]*)?')
limit 1
