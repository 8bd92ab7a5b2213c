{# Reads a source. The one row counts its rows that lack an id, a time or an item (each under the first that
   it lacks), those whose time is not finite, and those that a spreadsheet's totals row would be among. #}
{% from "input/text.sql" import finite %}
{% set is_finite = finite(time | identifier, table.columns[time]) %}
{% set has_id %}({% for id in ids %}{{ id | identifier }} is not null{{ " and " if not loop.last }}{% endfor %}){% endset %}
{% set time, item = time | identifier, item | identifier %}
select
    count(case when not {{ has_id }} then 1 end) as no_id,
    count(case when {{ time }} is null and {{ has_id }} then 1 end) as no_time,
    count(case when
{% if separator %}
        coalesce(trim(replace({{ item }}, {{ separator | literal }}, '')), '') = ''
{% elif basket %}
        coalesce(array_length({{ item }}), 0) = 0
{% else %}
        {{ item }} is null
{% endif %}
        and {{ time }} is not null and {{ has_id }} then 1 end) as no_item,
    {{ "count(case when not %s then 1 end)" % is_finite if infinite else 0 }} as infinite,
{% if totals %}
{% set total %}case when {{ ids[0] | identifier }} in ({{ totals | map("literal") | join(", ") }}) then {{ ids[0] | identifier }} end{% endset %}
    count({{ total }}) as n_totals,
    min({{ total }}) as total
{% else %}
    0 as n_totals,
    null as total
{% endif %}
from {{ table.sql }} as source
