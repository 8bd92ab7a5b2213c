{# Arguments that the time-series macros share, and conditions that are true of a bad one. #}
{% set COLUMNS = ["id_col := null", "time_col := 'time'", "value_col := 'value'", "time_zone := null"] %}

{% macro not_between(argument, low, high="1e300") -%}
not coalesce(try_cast({{ argument }} as double) between {{ low }} and {{ high }} and typeof({{ argument }}) <> 'BOOLEAN', false)
{%- endmacro %}

{% macro not_whole(argument, low, high="1e9") -%}
({{ not_between(argument, low, high) }} or try_cast({{ argument }} as double) % 1 <> 0)
{%- endmacro %}

{% macro not_boolean(argument) -%}
(typeof({{ argument }}) <> 'BOOLEAN' or {{ argument }} is null)
{%- endmacro %}
