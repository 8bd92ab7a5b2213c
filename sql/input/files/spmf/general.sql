{# Reads checked data lines. A row is an event, or a pattern in a file of those.
   An empty item set keeps its position, and an empty sequence is one row without an item. #}
with sets as (
    select id, cast(generate_subscripts(sets, 1) as integer) as position, trim(unnest(sets)) as text
    from (
        select id, string_split(regexp_replace(' ' || line, '( -1)?( ?-2)? ?(#.*)?$', '') || ' ', ' -1') as sets
        from {{ t.spmf_data }}
    )
),

events as (
    select
        id + {{ before }} as id,
{% if stamped %}
        try_cast(regexp_extract(text, '^<(.*)>', 1) as bigint) as time,
{% else %}
        position as time,
{% endif %}
        cast(nullif(unnest(string_split(regexp_replace(text, '^<.*> ?', ''), ' ')), '') as {{ item_type }}) as item
    from sets
),

named as (
{% if names %}
    select id, time, coalesce(name, cast(item as varchar)) as item
    from events
    left join (
        select unnest(from_json({{ names | literal }}, '[{"number": "bigint", "name": "varchar"}]'), recursive := true)
    ) on number = item
{% else %}
    select * from events
{% endif %}
)

{% if patterns %}
select list(step order by time) as pattern
from (select id, time, list_sort(list(item)) as step from named group by id, time)
group by id
order by id
{% else %}
select * from named
{% endif %}
