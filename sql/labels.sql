{# How patterns are shown. Import the macros for steps `with context`.
   Postgres has no ragged arrays, so there a pattern is jsonb. #}

{# An item as text, in double quotes if it could be taken for punctuation or for another item. #}
{% macro item_label(item) -%}
case
        when regexp_matches(cast({{ item }} as varchar), '[(),"\x00-\x1f]|[-=]>|^\s|\s$|^$')
        then '"' || replace(cast({{ item }} as varchar), '"', '""') || '"'
        else cast({{ item }} as varchar)
    end
{%- endmacro %}

{% macro first_step(step) -%}
{% if dialect == "postgres" -%}
native_jsonb_build_array({{ step }})
{%- else -%}
[{{ step }}]
{%- endif %}
{%- endmacro %}

{% macro new_step(steps, step) -%}
({{ steps }} || {{ first_step(step) }})
{%- endmacro %}

{% macro all_but_last_step(steps) -%}
{% if dialect == "postgres" -%}
({{ steps }} - (-1))
{%- elif dialect == "spark" -%}
native_slice({{ steps }}, 1, array_length({{ steps }}) - 1)
{%- else -%}
{{ steps }}[:-2]
{%- endif %}
{%- endmacro %}

{% macro last_step(steps) -%}
{% if dialect == "duckdb" -%}
{{ steps }}[-1]
{%- else -%}
native_{{ "element_at" if dialect == "spark" else "jsonb_array_element" }}({{ steps }}, -1)
{%- endif %}
{%- endmacro %}

{% macro widen_last_step(steps, step) -%}
{% set more = "native_to_jsonb(%s)" % step if dialect == "postgres" else step %}
{{ new_step(all_but_last_step(steps), last_step(steps) ~ " || " ~ more) }}
{%- endmacro %}
