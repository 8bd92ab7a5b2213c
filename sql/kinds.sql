{# For each kind of option in seqmine_sql/core/kinds.py, from SQL for an argument `x`: its value, and what is wrong with
   it, if anything. An argument is read through its text, so it may have any type, and nothing here can fail. #}
{% from "input/clock.sql" import CLOCK %}

{% macro text(x) %}{{ x }}::varchar{% endmacro %}
{% macro text_fault(x, option) %}when {{ x }}::varchar = '' then 'must be some text'{% endmacro %}

{% macro timeformat(x) %}{{ text(x) }}{% endmacro %}
{% macro timeformat_fault(x, option) -%}
when not regexp_matches({{ x }}::varchar, '%|^(number|decimal-point|decimal-comma)$') then 'must be written like ''%d/%m/%Y %H:%M'''
{%- endmacro %}

{% macro texts(x, default="") -%}
case when typeof({{ x }}) like '%]' then {{ x }}::varchar[] when {{ x }} is not null then [{{ x }}::varchar] else [{{ default }}] end
{%- endmacro %}
{% macro texts_fault(x, option) -%}
when list_position({{ texts(x) }}, null) > 0 then 'cannot hold a null'
{%- if option.at_least %} when len({{ texts(x) }}) < {{ option.at_least }} then 'needs at least {{ option.at_least }}'{% endif %}
{%- if option.at_most %} when len({{ texts(x) }}) > {{ option.at_most }} then 'can take at most {{ option.at_most }}'{% endif %}
{%- endmacro %}

{% macro choice(x) %}{{ text(x) }}{% endmacro %}
{% macro choice_fault(x, option) -%}
when {{ x }}::varchar not in ({{ option.among | map("literal") | join(", ") }}) then 'must be one of {{ option.among | join(", ") }}'
{%- endmacro %}

{% macro switch(x) %}try_cast({{ x }}::varchar as boolean){% endmacro %}
{% macro switch_fault(x, option) %}when {{ switch(x) }} is null then 'must be true or false'{% endmacro %}

{% macro outside(value, option, what) -%}
when ({{ value }} between {{ option.least }}{{ " + 5e-324" if option.above }} and {{ option.most or "1e300" }}) is not true
    then 'must be {{ what }} {{ option.range }}'
{%- endmacro %}

{% macro number(x) %}try_cast({{ x }}::varchar as double){% endmacro %}
{% macro number_fault(x, option) %}{{ outside(number(x), option, "a number") }}{% endmacro %}

{# Past the largest int, a count is as good as unlimited. #}
{% macro whole(x) %}case when {{ number(x) }} > 2147483647 then 2147483647 else try_cast({{ x }}::varchar as int) end{% endmacro %}
{% macro whole_fault(x, option) -%}
{{ outside("if(%s %% 1 = 0, %s, null)" % (number(x), number(x)), option, "a whole number") }}
{%- endmacro %}

{% macro fraction(x) %}try_cast(regexp_replace({{ x }}::varchar, '\s*%\s*$', 'e-2') as double){% endmacro %}
{% macro fraction_fault(x, option) %}{{ outside(fraction(x), option, "a fraction") }}{% endmacro %}

{% macro numbers(x) %}try_cast({{ x }} as double[]){% endmacro %}
{% macro numbers_fault(x, option) -%}
when list_bool_and([(abs(y) <= 1e100) is true for y in {{ numbers(x) }}]) is not true
    then 'must be a list of finite numbers below 1e100, such as 1,3,2.5'
{%- endmacro %}

{# On the clock of input/clock.sql. The grammar is DuckDB's, which takes a month for 30 days and M for minutes, 1:30 for
   hours and minutes, and rounds to microseconds. #}
{% macro duration(x) -%}
coalesce(try_cast({{ x }}::varchar as {{ CLOCK }}), try(epoch_us(regexp_replace({{ x }}::varchar, ', | and ', ' ', 'g')::interval)))
{%- endmacro %}
{% macro duration_fault(x, option) -%}
when regexp_matches({{ x }}::varchar, '(?i)[\d\s](mo|y|q|dec|cent|millen)') then 'months and years have no fixed length. Give days'
    when regexp_matches({{ x }}::varchar, '\d\s*M\b') then 'M could be minutes or months. Write min, or give days'
    when {{ duration(x) }} < 0 then 'cannot be negative'
    when {{ number(x) }} is not null and ({{ duration(x) }} < 10000000000000000000 and {{ number(x) }} = {{ number(duration(x)) }}) is not true
        then 'must be finite, with at most 19 digits before the point and 18 after it'
    when {{ duration(x) }} is null or regexp_full_match({{ x }}::varchar, '\s*\d+:\d+\s*')
        then 'must be a number, or text such as ''30 days'' or 90m'
    when regexp_matches({{ x }}::varchar, '(?i)\.\d*[1-9]0*\s*(us|micro)|\.\d{3,}[1-9]0*\s*(ms|milli)|\.\d{6,}[1-9]0*\s*s')
        then 'must be a whole number of microseconds'
{%- endmacro %}

{# The message about an argument, or null. `wrong` is the `when`s of its kind. #}
{% macro fault(name, x, option, wrong) -%}
case when {{ x }} is not null then '{{ name }} is ' || left({{ x }}::varchar, 100) || ', but ' || case {{ wrong }} end || '.'
{%- if option.required %} else {{ ("Give %s. %s" % (name, option.help)) | literal }}{% endif %} end
{%- endmacro %}
