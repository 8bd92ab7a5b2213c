{# For profile: times as numbers that subtract exactly and fast, and their differences as durations.
   `form` is whole, decimal, float, microseconds or nanoseconds. #}

{% macro ticks(time, clock, form) -%}
{% if form == "whole" -%}
cast({{ time }} as bigint)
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
(to_days(cast(cast({{ microseconds }} as bigint) // 86400000000 as int)) + to_microseconds(cast({{ microseconds }} as bigint) % 86400000000))
{%- endmacro %}

{% macro duration(gap, form) -%}
{% if form in ("whole", "decimal") -%}
{{ gap }}
{%- elif form == "float" -%}
cast(cast({{ gap }} as varchar) as double)
{%- else -%}
{{ as_interval(gap) }}
{%- endif %}
{%- endmacro %}
