{# Reads a source. A row is one of its rows, with the time cast, or looked up among the parsed `times`. #}
(select
{%- for column in table.columns %}
{% if column != name %}
 source.{{ column | identifier }}
{%- elif not times %}
 try_cast(source.{{ name | identifier }} as {{ kind | lower }}) as {{ name | identifier }}
{%- else %}
 times.time as {{ name | identifier }}
{%- endif %}{{ "," if not loop.last }}
{%- endfor %}

from {{ table.sql }} as source
{%- if times %}

left join {{ times }} as times on times.text = {{ text }}
{%- endif %})
