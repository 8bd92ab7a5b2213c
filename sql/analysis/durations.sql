{# For profile: times as numbers that subtract exactly and fast, and their differences as durations.
   `form` is whole, decimal, float, microseconds or nanoseconds, or one that WIDER gives. #}

{# For times so far apart that a difference would overflow. A decimal is any number that is taken as it is. #}
{% set WIDER = {"whole": "huge", "float": "decimal", "microseconds": "nanoseconds"} %}

{% macro needs_wider(source, written, clock_of, form) -%}
{% if form == "microseconds" %}
select {{ clock_of("max(time)") }} - {{ clock_of("min(time)") }} > 9e18
{% elif form == "whole" %}
select cast(max({{ written }}) as double) - cast(min({{ written }}) as double) > 9e18
{% else %}
select min({{ written }}) <= -1e19 or max({{ written }}) >= 1e19
{% endif %}
from {{ source }} as source
{%- endmacro %}

{% macro ticks(time, clock, form) -%}
{% if form == "whole" -%}
cast({{ time }} as bigint)
{%- elif form == "huge" -%}
cast({{ time }} as hugeint)
{%- elif form == "decimal" -%}
{{ time }}
{%- elif form == "microseconds" -%}
cast({{ clock }} as bigint)
{%- else -%}
{{ clock }}
{%- endif %}
{%- endmacro %}

{# In days and hours, since 720:00:00 is hard to read. #}
{% macro as_interval(microseconds) -%}
{% set whole = "cast(%s as hugeint)" % microseconds %}
(to_days(cast(({{ whole }} - {{ whole }} % 86400000000) / 86400000000 as int)) + to_microseconds(cast({{ whole }} % 86400000000 as bigint)))
{%- endmacro %}

{% macro duration(gap, form) -%}
{% if form in ("whole", "huge", "decimal") -%}
{{ gap }}
{%- elif form == "float" -%}
cast(cast({{ gap }} as varchar) as double)
{%- else -%}
{{ as_interval(gap) }}
{%- endif %}
{%- endmacro %}
