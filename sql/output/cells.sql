{# An answer's values as a terminal shows them. Control and direction characters are spelled out, as in \x1b.
   Plain ASCII, which is nearly everything, skips the slow parts. #}
{% macro cells(rows, columns, ordered) %}
{% set hidden = "'[\\p{Cc}\\p{Zl}\\p{Zp}\\x{61c}\\x{200e}\\x{200f}\\x{202a}-\\x{202e}\\x{2066}-\\x{2069}]'" %}
select
{% for column in columns %}
{% set value = column.name | identifier %}
{% set text = "cast(%s as varchar)" % value %}
    coalesce(
{%- if column.rounded -%}
    case when abs({{ value }}) < 1 and {{ value }} <> 0 then printf('%.4g', {{ value }}) else cast(round({{ value }}, 4) as varchar) end
{%- elif column.right -%}
    {{ text }}
{%- else -%}
    case when regexp_matches({{ text }}, {{ hidden }}) then array_to_string(list_transform(
        regexp_extract_all({{ text }}, '(?s).'),
        lambda c: case when regexp_matches(c, {{ hidden }})
            then printf(case when unicode(c) < 256 then '\x%02x' else '\u%04x' end, unicode(c)) else c end
    ), '') else {{ text }} end
{%- endif %}, '') as c{{ loop.index }}{{ "," if not loop.last }}
{% endfor %}
from {{ "(%s)" % rows.select if ordered else rows.table }}
{%- endmacro %}

{# East Asian characters and emoji take two places. #}
{% macro width(cell, column) %}
{% if column.right %}strlen({{ cell }}){% else -%}
case when strlen({{ cell }}) = length({{ cell }}) then strlen({{ cell }}) else length_grapheme({{ cell }})
    + len(regexp_extract_all({{ cell }}, '[\x{2e80}-\x{a4cf}\x{ac00}-\x{d7a3}\x{ff01}-\x{ff60}\x{1f300}-\x{1faff}]')) end
{%- endif %}
{% endmacro %}
