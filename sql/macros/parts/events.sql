{# The `timed` rows with one item each. An empty basket gives a row without one, so that its id still counts as a sequence. #}
{% from "input/cells.sql" import unless_missing %}
{{ reads("timed", "survey") }}

{% call view("baskets") %}
select id, time, written, cohort, item from {{ t.timed }}
{% endcall %}

{% call when(given.item_separator ~ " is not null") %}
{% call view("baskets") %}
select * replace ([trim(part) for part in string_split(item::varchar, {{ option.item_separator }})] as item) from {{ t.baskets }}
{% endcall %}
{% endcall %}

{# Unnesting recursively takes a list or a single item alike. #}
{% call view("items") %}
select * replace (unnest(if(typeof(item) = 'VARCHAR' and {{ scalar("survey", "lists") }},
    cast_to_type(list_append({{ engine.text_list("item::varchar") }}, null), [item]), [item]), recursive := true) as item)
from {{ t.baskets }}
union all by name
select * replace (null as item) from {{ t.baskets }} where typeof(item) like '%]'
{% endcall %}

select * replace ({{ unless_missing("item", "typeof(item) = 'VARCHAR'", option.null_value) }} as item)
from (select * replace (case when false then '' else item end as item) from {{ t["items"] }})
