{# Reads patterns. Makes an enum of their items in order, since a cast to it numbers the items inside a list. #}
create temp type {{ numbering }} as enum (
    select cast(item as varchar)
    from (select distinct unnest(flatten(pattern)) as item from {{ rows.table }})
    order by item
)
