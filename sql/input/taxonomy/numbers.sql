{# Numbers of unlike types meet by their shortest exact text, so that 1, 1.0 and 1.00 are one node.
   A cell is (table, column, kind), and its kind is "float", "decimal" or "other". #}
{% macro as_text(column, kind) -%}
{% set text = "cast(%s as varchar)" % column %}
{% if kind == "float" %}
case
    when abs({{ column }}) < 9e18 and {{ column }} = round({{ column }}) then cast(cast({{ column }} as bigint) as varchar)
    when abs({{ column }}) between 9e18 and 1e37 then cast(cast({{ text }} as decimal(38, 0)) as varchar)
    else {{ text }}
end
{%- elif kind == "decimal" %}
case
    when {{ column }} = round({{ column }}) then cast(cast({{ column }} as decimal(38, 0)) as varchar)
    when abs({{ column }}) < 1 then case when {{ column }} < 0 then '-0' else '0' end || rtrim(ltrim({{ text }}, '-0'), '0')
    else rtrim({{ text }}, '0')
end
{%- else %}
{{ text }}
{%- endif %}
{%- endmacro %}

{% macro texts(cells) -%}
({% for table, column, kind in cells %}
select {{ as_text(column, kind) }} as text, {{ (kind == "float") | literal }} as is_float from {{ table }} as cells
{{ "union" if not loop.last }}
{% endfor %})
{%- endmacro %}

{# The one row names a type of number that holds every value exactly, or else text. #}
{% macro shared_type(cells) -%}
select case
    when count(case when not regexp_full_match(text, '-?[0-9]{1,18}') then 1 end) = 0 then 'BIGINT'
    when count(case when not regexp_full_match(text, '-?[0-9]{1,38}') then 1 end) = 0 then 'DECIMAL(38,0)'
    when count(case when not is_float and length(ltrim(replace(text, '.', ''), '-0')) > 15 then 1 end) = 0 then 'DOUBLE'
    else 'VARCHAR'
end as shared
from {{ texts(cells) }} as texts
{%- endmacro %}

{# A row is a number's shortest text, and how these cells spell it: 1.5 may be "1.50" there. #}
{% macro spellings(cells) -%}
select shortest, min(text) as spelled
from (
    select text, case when text like '%.%' then rtrim(rtrim(text, '0'), '.') else text end as shortest
    from {{ texts(cells) }} as texts
    where regexp_full_match(text, '-?[0-9]+([.][0-9]+)?')
) as numbers
group by shortest
{%- endmacro %}
