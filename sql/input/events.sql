{# Reads a source. A row is (id, time, item), with one item of its basket.
   An empty basket gives one row without an item, so that its id still counts as a sequence. #}
{% from "input/text.sql" import bytewise %}
{% set cell = item | identifier %}
{% set events %}
(select
{% if ids | length == 1 %}
    source.{{ ids[0] | identifier }} as id,
{% else %}
    case when {% for id in ids %}source.{{ id | identifier }} is not null{{ " and " if not loop.last }}{% endfor %}

        then { {% for id in ids %}{{ id | literal }}: source.{{ id | identifier }}{{ ", " if not loop.last }}{% endfor %} }
    end as id,
{% endif %}
    source.{{ time | identifier }} as time,
{% if separator %}
    unnest(string_split(coalesce(source.{{ cell }}, ''), {{ separator | literal }})) as item
{%- elif basket %}
    unnest(case when array_length(source.{{ cell }}) > 0 then source.{{ cell }} else [null] end) as item
{%- else %}
    source.{{ cell }} as item
{%- endif %}
{% if cohort is not none %},
    source.{{ cohort | identifier }} as cohort
{%- endif %}

from {{ table.sql }} as source)
{%- endset %}
{% if basket == "VARCHAR" %}
(select id, time, {{ bytewise("nullif(trim(item), '')" if separator else "item") }} as item{{ ", cohort" if cohort is not none }}
from {{ events }} as baskets)
{% else %}
{{ events }}
{% endif %}
