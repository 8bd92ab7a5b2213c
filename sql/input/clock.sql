{# Times and durations on one exact scale, the clock: numbers as they are, all else in microseconds. #}
{% set CLOCK = "decimal(38, 18)" %}

{# For a column of known kind. A float goes through its text, so that 0.4 - 0.1 is 0.3. #}
{% macro clock(time, kind) -%}
{% if kind == "number" -%}
cast({{ time }} as {{ CLOCK }})
{%- elif kind == "float" -%}
cast(cast({{ time }} as varchar) as {{ CLOCK }})
{%- elif kind == "timestamp" -%}
cast(epoch_us(cast({{ time }} as timestamp)) as {{ CLOCK }})
{%- elif kind == "zoned" -%}
cast(epoch_us(cast({{ time }} as timestamptz)) as {{ CLOCK }})
{%- elif kind == "nanoseconds" -%}
cast(cast(epoch_ns(cast({{ time }} as timestamp_ns)) as decimal(19, 0)) * 0.001 as {{ CLOCK }})
{%- elif kind == "zoned_nanoseconds" -%}
cast(cast(epoch_ns(cast({{ time }} as timestamptz_ns)) as decimal(19, 0)) * 0.001 as {{ CLOCK }})
{%- endif %}
{%- endmacro %}

{# The column types of each kind, as a regular expression on DuckDB's type names. #}
{% set KINDS = {
    "number": "U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL.*",
    "float": "FLOAT|DOUBLE",
    "timestamp": "DATE|TIMESTAMP(_S|_MS)?",
    "zoned": "TIMESTAMP WITH TIME ZONE",
    "nanoseconds": "TIMESTAMP_NS",
    "zoned_nanoseconds": "TIMESTAMPTZ_NS",
} %}

{# A time as text that sorts as it does, whatever its type was: its clock plus an offset, which gives all one width.
   Ties may be broken by more text after it. #}
{% set OFFSET = "30000000000000000000" %}
{% macro as_key(clock) %}cast(cast({{ clock }} + {{ OFFSET }} as {{ CLOCK }}) as varchar){% endmacro %}
{% macro key_clock(key) %}cast(cast(left({{ key }}, 39) as {{ CLOCK }}) - {{ OFFSET }} as {{ CLOCK }}){% endmacro %}
