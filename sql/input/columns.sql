{# Finds columns in any letter case. `wanted` is SQL for a list of {option, name}, and `present` for one of names.
   A row is a wanted column's own name, or else a fault. #}
select found[1] as name, case
    when len(found) > 1 then format('{} ''{}'' could be any of the columns {}.', wanted.option, wanted.name, array_to_string(found, ', '))
    when len(found) = 0 then format('There is no column ''{}'' ({}). The columns are: {}.', wanted.name, wanted.option,
        array_to_string([left(c, 100) for c in present[:40]], ', ') || if(len(present) > 40, format(' and {} more', len(present) - 40), ''))
end as fault
from (
    select *, if(list_contains(present, wanted.name), [wanted.name], [c for c in present if lower(trim(c)) = lower(trim(wanted.name))]) as found
    from (select unnest({{ wanted }}) as wanted, {{ present }} as present)
)
