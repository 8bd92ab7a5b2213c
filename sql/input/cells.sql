{# What a cell of a source stands for: nothing, one item or several. #}

{# White space as Unicode has it, written out, since each engine's \s is another. The first test spares nearly every row the second. #}
{% macro is_blank(text) -%}
(not {{ text }} between '!' and '~~' and regexp_full_match({{ text }}, {{ "[\\t-\\r \u00a0\u2000-\u200a\u202f\u3000]*" | literal }}))
{%- endmacro %}

{# A cell, or null if it is blank text, JSON's null or blank string, or one of `null_values`.
   In a macro `is_text` and `is_json` are SQL, and fold away. #}
{% macro unless_missing(cell, is_text, null_values, is_json=false) -%}
{% set text = "cast(%s as varchar)" % cell %}
{% set tests = [] %}
{% set _ = tests.append(("" if is_text is true else is_text ~ " and ") ~ is_blank(text)) if is_text %}
{% set _ = tests.append("%s and regexp_full_match(%s, %s)" % (is_json, text, 'null|"( |\\\\[tnr])*"' | literal)) if is_json %}
{% set _ = tests.append("array_length(%s) > 0 and list_contains(%s, %s)" % (null_values, null_values, text)) if null_values != "[]" %}
{{ "case when %s then null else %s end" % (tests | join(" or "), cell) if tests else cell }}
{%- endmacro %}

{# The same for blanks alone, in a macro, which does not know the type. #}
{% macro unless_blank(cell) -%}
{{ unless_missing(cell, "typeof(%s) in ('VARCHAR', 'VARIANT')" % cell, "[]", "typeof(%s) = 'JSON'" % cell) }}
{%- endmacro %}

{# An id of a text file, if programs write it for a missing value. #}
{% macro if_doubtful(id) -%}
case when {{ id }} in ('NA', 'N/A', 'NULL', 'null', 'NaN', 'None', '\N') then {{ id }} end
{%- endmacro %}

{# Whether text is a list of items as JSON or Python writes one. [INFO] is not. #}
{% macro is_list(text) -%}
{% set item = "\\s*(\"([^\"\\\\]|\\\\.)*\"|'([^'\\\\]|\\\\.)*'|-?\\d[-+.\\deE]*|true|false|null)\\s*" %}
case when {{ text }} like '[%' then regexp_full_match({{ text }}, {{ ("\\[(%s(,%s)*|\\s*)\\]" % (item, item)) | literal }}) else {{ text }} = 'null' end
{%- endmacro %}
