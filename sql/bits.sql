{# Bit arithmetic that means the same on every engine: a word is bits 0 to 62 of a bigint. #}

{% macro bit(n) -%}
(cast(1 as bigint) << cast({{ n }} % 63 as int))
{%- endmacro %}

{% macro word(n) -%}
cast({{ n }} // 63 as int)
{%- endmacro %}

{% macro lowest_bit(mask) -%}
cast(bit_count(({{ mask }} & (-{{ mask }})) - 1) as int)
{%- endmacro %}

{# Two ints as one join key. A key made from two tables also fixes the order of a three-way join. #}
{% macro pack(high, low) -%}
((cast({{ high }} as bigint) << 32) | {{ low }})
{%- endmacro %}

{% macro high(key) -%}
cast({{ key }} >> 32 as int)
{%- endmacro %}

{% macro low(key) -%}
cast({{ key }} & 4294967295 as int)
{%- endmacro %}
