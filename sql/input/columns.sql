{# Finds columns in any letter case. SQL for three lists: the `wanted` names, the `options` that gave them, and those `present`.
   A row is a wanted column's own name, or else a fault. #}
select found[1] as name, case
    when len(found) > 1 then format('{} ''{}'' could be any of the columns {}.', option, wanted, array_to_string(found, ', '))
    when len(found) = 0 then format('There is no column ''{}'' ({}). The columns are: {}.', wanted, option,
        array_to_string([left(c, 100) for c in present[:40]], ', ') || if(len(present) > 40, format(' and {} more', len(present) - 40), ''))
end as fault
from (
    select *, if(list_contains(present, wanted), [wanted], [c for c in present if lower(trim(c)) = lower(trim(wanted))]) as found
    from (select unnest({{ wanted }}) as wanted, unnest({{ options }}) as option, {{ present }} as present)
    where wanted is not null
)
