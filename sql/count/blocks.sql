{# A mask has a bit for each sequence of a block. Rows cost more than bits, so it is as wide as the engine
   computes well: a hugeint, a bit string or a bigint. Import this `with context`. #}
{% from "bits.sql" import bit %}
{% set SEATS = {"duckdb": 127, "postgres": 512, "spark": 63} %}

{% macro block_of(seat) -%}
cast({{ seat }} // {{ SEATS[dialect] }} as int)
{%- endmacro %}

{% macro no_seats() -%}
{{ "cast(0 as bit(%d))" % SEATS.postgres if dialect == "postgres" else "0" }}
{%- endmacro %}

{% macro seat_bit(seat) -%}
{% if dialect == "duckdb" -%}
(cast(1 as hugeint) << ({{ seat }} % {{ SEATS.duckdb }}))
{%- elif dialect == "postgres" -%}
native_set_bit({{ no_seats() }}, {{ seat }} % {{ SEATS.postgres }}, 1)
{%- else -%}
{{ bit(seat) }}
{%- endif %}
{%- endmacro %}

{# The two aggregates that counting makes of masks. pattern.sql says what a witness is. #}
{% macro support(mask) -%}
cast(sum({{ "native_" if dialect == "postgres" }}bit_count({{ mask }})) as bigint)
{%- endmacro %}

{% macro witness(mask) -%}
case when {{ option.witnessed }} then {{ {
    "duckdb": "cast(hash(bit_xor(%s)) >> 1 as bigint)",
    "postgres": "native_hashtextextended(cast(bit_xor(%s) as text), 0)",
    "spark": "bit_xor(%s)",
}[dialect] % mask }} end
{%- endmacro %}
