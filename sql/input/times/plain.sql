{# The texts that a plain cast reads rightly. Most columns are of one such form, and need no parse.sql.
   The cast alone is no test: it drops an offset, a PM or a clock without a word. #}
{% set DAY, CLOCK = "\\d{4}-\\d\\d-\\d\\d", "[T ]\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?" %}
{% set FORMS = {
    "BIGINT": "-?\\d{1,18}",
    "DATE": DAY,
    "TIMESTAMP": DAY ~ "(" ~ CLOCK ~ "|[T ]\\d\\d:\\d\\d)",
    "TIMESTAMP WITH TIME ZONE": DAY ~ CLOCK ~ "(Z|[+-]\\d\\d(:?\\d\\d)?)",
} %}

{% macro is_plain(text, type) -%}
case when regexp_full_match({{ text }}, {{ FORMS[type] | literal }}) then try_cast({{ text }} as {{ type | lower }}) is not null else false end
{%- endmacro %}

{# The type of a plain text, or else null. #}
{% macro plain_type(text) -%}
case
{% for type in FORMS %}
    when {{ is_plain(text, type) }} then '{{ type }}'
{% endfor %}
end
{%- endmacro %}

{# A time that is to be parsed. A float or decimal such as 20240131.0 is its whole number. #}
{% macro as_text(time) -%}
case when typeof({{ time }}) = 'VARCHAR' then {{ time }}::varchar else regexp_replace({{ time }}::varchar, '\.0*$', '') end
{%- endmacro %}

{# What parse.sql reads: the distinct texts, of which there are often few. A blank is no time. #}
{% macro texts(text, rows) -%}
from (select {{ text }} as text, count(*) as n_rows from {{ rows }} as source group by all) where regexp_matches(text, '[^\s\pZ]')
{%- endmacro %}
