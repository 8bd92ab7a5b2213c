{# Values written as text, such as 1.234,5. The whole column settles the marks. Import this `with context`. #}
{% from "input/times/numbers.sql" import could_be_either, number %}

{# One row: the decimal `mark` of a column of `rows`, null if a cast will do, and any `fault`. #}
{% macro marks(rows, column, decimal_commas) -%}
{% set mark = given.decimal_mark ~ "::varchar" %}
select coalesce({{ mark }}, case when only_point is not null then 'point' when only_comma is not null then 'comma' end) as mark, case
    when mark is null and either is not null then 'The value ' || {{ cite("either", "value") }}
        || ' could have a decimal mark or a thousands mark. Pass {{ flag("decimal_mark") }} point or comma.'
    else 'The value ' || {{ cite("if(mark = 'comma', only_point, only_comma)", "value") }} || ' is not written with a decimal ' || mark || '.'
end as fault
from (
    select min(text) filter (comma is null and point is not null) as only_point, min(text) filter (point is null and comma is not null) as only_comma,
        min(text) filter ({{ could_be_either("text", "point", "comma", decimal_commas) }}) as either
    from (
        select text, {{ number("trim(text)", "point") }} as point, {{ number("trim(text)", "comma") }} as comma
        from (select {{ column }}::varchar as text from {{ rows }} as source where typeof({{ column }}) = 'VARCHAR')
        where contains(text, ',') or contains(text, '.') and ({{ mark }} is not null or {{ decimal_commas }}
            or exists (from {{ rows }} as source where contains({{ column }}::varchar, ',')))
    )
)
{%- endmacro %}

{# A text that does not fit the mark stays as it is, so that the error can show it. #}
{% macro plain(text, mark) -%}
coalesce(case {{ mark }} when 'point' then {{ number("trim(%s)" % text, "point") }} when 'comma' then {{ number("trim(%s)" % text, "comma") }} end, {{ text }})
{%- endmacro %}
