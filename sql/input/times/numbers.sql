{# A text as a plain number, read with a decimal point or a decimal comma. Null if it does not fit that way. #}
{% set MARKS = {"point": (".", ","), "comma": (",", ".")} %}

{% macro number(text, way) -%}
{% set decimal, thousands = MARKS[way] %}
{% set whole = "(\\d+|[1-9]\\d{0,2}([%s ']\\d{3})+)" % thousands %}
{% set form = "[+-]?(%s([%s]\\d*)?|[%s]\\d+)([eE][+-]?\\d{1,3})?" % (whole, decimal, decimal) %}
case when regexp_full_match({{ text }}, {{ form | literal }})
    then replace(regexp_replace({{ text }}, '[{{ thousands }} '']', '', 'g'), ',', '.') end
{%- endmacro %}

{# Whether a text that both ways fit could mean either. 1.234 is taken at its word, unless commas may be decimal here. #}
{% macro could_be_either(text, point, comma, decimal_commas) -%}
{{ point }} <> {{ comma }} and (contains({{ text }}, ',') or {{ decimal_commas }})
{%- endmacro %}
