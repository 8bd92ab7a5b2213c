{# Text is never ordered as text: the whole column settles one reading, or it is refused.
   From time_texts(text, n_rows): times(text, plain), where `plain` casts to the `type` in the one row of time_form,
   unless that has a `fault`. Two conditions come with it: `by_pattern`, that time_format is one for strptime, and
   `decimal_commas`, that the file is of a kind that has them. #}
{% hands_on times, time_form %}
{% from "input/times/numbers.sql" import could_be_either, number %}
{% set format = "coalesce(%s::varchar, '')" % given.time_format %}
{% set ORDERS = {"day_first": "day first", "month_first": "month first", "year_first": "year first"} %}

{% call table("numbers") %}
select text, n_rows, spaced,
    case when {{ format }} in ('', 'number', 'decimal-point') then {{ number("spaced", "point") }} end as point,
    case when {{ format }} in ('', 'number', 'decimal-comma') then {{ number("spaced", "comma") }} end as comma
from (select *, trim(regexp_replace(text, '[\s\pZ]+', ' ', 'g')) as spaced from {{ t.time_texts }})
{% endcall %}

{% call table("as_numbers") %}
select min(text) filter (point is null) as no_point, min(text) filter (comma is null) as no_comma,
    min(text) filter (coalesce(point, comma) is null) as no_number,
    min(text) filter ({{ could_be_either("text", "point", "comma", decimal_commas) }}) as either,
    coalesce(sum(if(coalesce(point, comma) is null, 0, n_rows)) / sum(n_rows), 1) as share
from {{ t.numbers }}
{% endcall %}

{# A column that is mostly numbers is one of numbers, so that the error names the odd one out. #}
{% call table("choice") %}
select not contains({{ format }}, '%') and ({{ format }} <> '' or share >= 0.5) as of_numbers from {{ t.as_numbers }}
{% endcall %}

{% macro of_numbers() %}{{ scalar("choice", "of_numbers") }}{% endmacro %}

{% call table("numbers_read") %}
select text, plain, length(regexp_extract(plain, '^[+-]?0*(\d*)', 1)) + exponent as whole,
    length(regexp_extract(plain, '\.(\d*?)0*($|[eE])', 1)) - exponent as scale
from (
    select text, if(a.no_point is null, point, comma) as plain, coalesce(try_cast(regexp_extract(plain, '[eE](.*)', 1) as int), 0) as exponent
    from {{ t.numbers }}, {{ t.as_numbers }} as a
    where {{ of_numbers() }}
)
{% endcall %}

{% call view("number_form") %}
select case when scale = 0 and whole <= 18 then 'BIGINT' else format('DECIMAL({}, {})', if(whole + scale <= 18, 18, 38), scale) end as type,
    no_number as misfit, 'a number, as the others are' as wanted, case
        when no_point is not null and no_comma is not null
            then 'The times ' || {{ cite("no_point", "time") }} || ' and ' || {{ cite("no_comma", "time") }} || ' have different decimal marks.'
        when no_point is null and no_comma is null and either is not null then 'The time ' || {{ cite("either", "time") }}
            || ' could have a decimal mark or a thousands mark. Pass {{ flag("time_format") }} decimal-point or decimal-comma.'
        when whole + scale > 38 then 'The times need more than 38 digits to stay exact, as with ' || {{ cite("widest", "time") }} || '.'
    end as fault
from {{ t.as_numbers }}, (
    select greatest(max(whole), 1) as whole, greatest(max(scale), 0) as scale, arg_max(text, greatest(whole, scale)) as widest
    from {{ t.numbers_read }}
)
where {{ of_numbers() }}
{% endcall %}

{% call view("undated") %}
select text, spaced from {{ t.numbers }} where not {{ of_numbers() }}
{% endcall %}

{% call view("dates") %}
{% include "input/times/dates.sql" %}
{% endcall %}

{# strptime takes 24 for the year 24, and words such as infinity for times; neither is meant. #}
{% call when(by_pattern) %}
{% call view("dates") %}
select text, regexp_matches({{ format }}, '%-?[HIMSfgnpzZcXT]') as has_clock, epoch_us(time)::hugeint as micros,
    (micros % 86400000000 + 86400000000) % 86400000000 // 1000000 as seconds,
    rpad(regexp_extract(time::varchar, '\.(\d+)', 1), 9, '0')::bigint as nanosecond,
    if(typeof(time) like '%ZONE' or typeof(time) like '%TZ%', 0, null) as zone_seconds, regexp_matches({{ format }}, '%-?y') as short_year,
    case when year(time) >= 100 and regexp_matches(text, '\d') then make_timestamp(epoch_us(time))::date end as day_first,
    day_first as month_first, day_first as year_first
from (select text, try_strptime(spaced, {{ format }}) as time from {{ t.undated }})
{% endcall %}
{% endcall %}
{{ store("dates") }}

{% call table("as_dates") %}
select min(text) filter (coalesce({{ ORDERS | join(", ") }}) is null) as no_date,
    min(text) filter (coalesce({{ ORDERS | join(", ") }}) is null and not is_number) as no_time,
{% for order in ORDERS %}
    min(text) filter ({{ order }} is null) as no_{{ order }},
{% endfor %}
    min(text) filter (zone_seconds is not null) as zoned, min(text) filter (zone_seconds is null) as unzoned,
    case when bool_or(nanosecond % 1000 <> 0) then 'TIMESTAMP_NS' when zoned is not null then 'TIMESTAMP WITH TIME ZONE'
        when bool_or(has_clock) then 'TIMESTAMP' else 'DATE' end as type
from {{ t.dates }} join (select text, coalesce(point, comma) is not null as is_number from {{ t.numbers }}) using (text)
{% endcall %}

{# Times with nanoseconds and an offset are given in UTC. #}
{% call table("dates_read") %}
select text, short_year, year(days[1]) as year, list_min(days) <> list_max(days) as doubtful, case a.type
        when 'DATE' then days[1]::varchar
        else make_timestamp((((days[1] - date '1970-01-01') * 86400 + seconds - coalesce(zone_seconds, 0)) * 1000000)::bigint)::varchar
            || if(nanosecond > 0, '.' || rtrim(lpad(nanosecond::varchar, 9, '0'), '0'), '') || if(a.type like '%ZONE', '+00', '')
    end as plain
from (
    select *, list_filter([{% for order in ORDERS %}if(no_{{ order }} is null, {{ order }}, null){{ ", " if not loop.last }}{% endfor %}], lambda day: day is not null) as days
    from {{ t.dates }}, {{ t.as_dates }}
) as a
{% endcall %}

{# Years of two digits are read as 1969 to 2068. That is a guess if the column has no wider gap anywhere than across that seam. #}
{% call view("centuries") %}
select arg_min(text, year) as first, arg_max(text, year) as last, min(year) + 100 - max(year) <= max(gap) as torn
from (
    select *, year - lag(year) over (order by year) as gap
    from (select year, min(text) as text from {{ t.dates_read }} where short_year group by year)
)
{% endcall %}

{% call view("date_form") %}
select type, coalesce(no_time, no_date) as misfit, case when {{ format }} <> '' then 'in the time_format ' || {{ format }}
        when no_time is null then 'a date, as the others are' else 'a date, a timestamp or a number' end as wanted, case
        when no_day_first is not null and no_month_first is not null and no_year_first is not null
            then 'The dates are not all in one order of day, month and year: see ' || {{ cite("no_day_first", "time") }}
                || if(no_day_first = no_month_first, '', ' and ' || {{ cite("no_month_first", "time") }}) || '.'
        when doubtful is not null then 'The dates could be '
            || concat_ws(' or ', {% for order, words in ORDERS.items() %}if(no_{{ order }} is null, '{{ words }}', null){{ ", " if not loop.last }}{% endfor %})
            || ', as with ' || {{ cite("doubtful", "time") }} || '. Pass {{ flag("time_format") }}, such as ''' || concat_ws(''' or ''',
                if(no_day_first is null, concat('%d', mark, '%m', mark, year, clock), null),
                if(no_month_first is null, concat('%m', mark, '%d', mark, year, clock), null),
                if(no_year_first is null, concat(year, mark, '%m', mark, '%d', clock), null)) || '''.'
        when zoned is not null and unzoned is not null then 'The time ' || {{ cite("zoned", "time") }} || ' has an offset, but '
            || {{ cite("unzoned", "time") }} || ' has none, so they cannot be put in order. Give all of them one, or none.'
        when c.torn then 'The years of ' || {{ cite("c.last", "time") }} || ' and ' || {{ cite("c.first", "time") }}
            || ' could be in one century or in two. Write them with four digits.'
        when beyond is not null then 'The time ' || {{ cite("beyond", "time") }} || ' is outside the years 1678 to 2261 of nanosecond times.'
    end as fault
from {{ t.as_dates }}, {{ t.centuries }} as c, (
    select *, regexp_extract(doubtful, '\d(\D)', 1) as mark, if(regexp_matches(doubtful, '\d+\D\d+\D\d{4}'), '%Y', '%y') as year,
        ['', ' %H:%M', ' %H:%M:%S'][least(len(string_split(doubtful, ':')), 3)] as clock
    from (
        select min(r.text) filter (r.doubtful) as doubtful, min(r.text) filter (a.type = 'TIMESTAMP_NS' and r.year not between 1678 and 2261) as beyond
        from {{ t.dates_read }} as r, {{ t.as_dates }} as a
    )
)
where not {{ of_numbers() }}
{% endcall %}

{% call table("time_form") %}
select type, case
    when regexp_full_match(misfit, '(?i)\s*[+-]?(nan|inf|infinity|∞)\s*') then 'The time ' || {{ cite("misfit", "time") }} || ' is not finite.'
    when misfit is not null
        then 'The time ' || {{ cite("misfit", "time") }} || ' is not ' || wanted || '. Correct it, or pass a {{ flag("time_format") }} that fits.'
    else fault
end as fault
from (from {{ t.number_form }} union all from {{ t.date_form }})
{% endcall %}

{% call view("times") %}
select text, plain from {{ t.numbers_read }}
union all
select text, plain from {{ t.dates_read }}
{% endcall %}
