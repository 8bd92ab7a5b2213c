{# Items that users name, as the item column's type. `typed` is a query with a column `item` of that type. #}

{# From `texts`(name, text, ...), where `name` is what named it, to its rows with the `item` and any `fault`.
   The cast must lose nothing: 1.5 is no integer, and neither is 007. #}
{% macro as_items(texts, typed) -%}
select *, case when not case
        when item is null then false
        when item::varchar = text then true
        when regexp_full_match(typeof(item), 'DECIMAL.*|DOUBLE|FLOAT') then try_cast(item::varchar as double) = try_cast(text as double)
        else not regexp_full_match(typeof(item), '.*INT|.*INTEGER|DATE')
    end then format('{} has ''{}'', but the items are of type {}.', name, text, typeof(item)) end as fault
from (
    select texts.*, try(cast_to_type(texts.text, typed.item)) as item
    from {{ texts }} as texts left join (select item from {{ typed }} where false) as typed on false
)
{%- endmacro %}

{# The same for the lists of the item filters, each item with its `filter_bit` (see pattern.sql). #}
{% macro filters(lists, typed) -%}
{% set texts %}
(
    select 'starts_with' as name, unnest({{ lists.starts_with }}::varchar[]) as text, 1::bigint as filter_bit
    union all select 'ends_with', unnest({{ lists.ends_with }}::varchar[]), 2
    union all select 'contains', text, 2::bigint << nth from unnest({{ lists.contains }}::varchar[]) with ordinality as named(text, nth)
)
{%- endset %}
{{ as_items(texts, typed) }}
{%- endmacro %}
