{# What can be wrong with events. Import this `with context`. #}

{# From the types of the columns, as SQL for their names. `numeric` is whether the times are numbers. #}
{% macro type_fault(time_type, item_type, numeric) -%}
{% from "input/clock.sql" import KINDS %}
{% from "kinds.sql" import number %}
case
    when not regexp_full_match({{ time_type }}, '{{ KINDS.values() | join("|") }}|VARCHAR')
        then 'The time column is of type ' || {{ time_type }} || ', but must be a number, date or timestamp.'
    when regexp_matches({{ item_type }}, '\]\[\d*\]$') then 'The item column is a ' || {{ item_type }} || ', but must hold items or lists of items.'
    when {{ given.item_separator }} is not null and {{ item_type }} <> 'VARCHAR'
        then 'item_separator splits text, but the item column is of type ' || {{ item_type }} || '.'
{% for name in ["min_gap", "max_gap", "window_size", "max_span", "lookback"] if given[name] != "null" %}
    when {{ given[name] }} is not null and ({{ number(given[name]) }} is null) = ({{ numeric }}) then if({{ numeric }},
        '{{ name }} is an interval, but the times are numbers.',
        '{{ name }} is a number, but the times are dates or timestamps. Give it a unit, as in ''' || {{ given[name] }} || ' days''.')
{% endfor %}
end
{%- endmacro %}

{# From one scan of `rows`(id, time, item, doubtful_id), to one row: a `fault`, whether the items are `lists` written as text,
   and the caller's own aggregates. The other arguments are SQL on a row: whether its item may be such a list, its time
   if that has a type, its time if that is a number of which differences will be taken, and whether it must fit the clock. #}
{% macro survey(rows, may_be_list, typed_time, measured_number, on_clock) -%}
{% from "input/cells.sql" import is_list %}
{% set item = "cast(item as varchar)" %}
{% set DAY = "((0[1-9]|1[0-2])(0[1-9]|[12]\\d)|(0[13-9]|1[0-2])30|(0[13578]|1[02])31)" %}
{% set STAMP = "(1[89]|2[01])\\d\\d(0[1-9]|1[0-2]|" ~ DAY ~ "(([01]\\d|2[0-3])[0-5]\\d([0-5]\\d)?)?)" %}
select surveyed.*, n_lists > 0 and n_lists = n_cells as lists, case
    when doubtful_id is not null then 'The id ' || {{ cite("doubtful_id", "id") }} || ' could stand for a missing value. If it does, pass '
        || '{{ flag("null_value") }} ''' || doubtful_id || '''. If it is an id, pass {{ flag("null_value") }} ''''.'
    {# Among other text, [404] or [0,10] is just a name. #}
    when n_lists < n_cells and (substring(a_list, 2, 1) in ('"', '''') or a_list is not null and n_lists + n_numerals = n_cells)
        then 'The item ' || {{ cite("a_list", "item") }}
        || ' is a list, but others in its column are not. Write them all as lists, or none.'
    when regexp_matches(lower(first_time || last_time), 'nan|inf') then 'The time column holds '
        || case when regexp_matches(lower(last_time), 'nan|inf') then last_time else first_time end || ', but times must be finite.'
    when {{ on_clock }} and regexp_matches(first_time || ' ' || last_time, '(^|[ -])\d{20}|[eE][+]?(19|[2-9]\d|\d{3})')
        then 'A time has over 19 digits, too many for a time constraint or for several time columns.'
    when n_stamps > 0 and n_stamps = n_numbers then 'The times, such as ' || cast(a_stamp as varchar)
        || ', could be dates or plain numbers. Pass {{ flag("time_format") }} '''
        || left('%Y%m%d%H%M%S', length(cast(a_stamp as varchar)) - 2) || ''', or {{ flag("time_format") }} number.'
end as fault
from (
    select min(doubtful_id) as doubtful_id, cast(min({{ typed_time }}) as varchar) as first_time, cast(max({{ typed_time }}) as varchar) as last_time,
        count(case when {{ may_be_list }} then item end) as n_cells,
        count(case when {{ may_be_list }} and {{ is_list(item) }} then 1 end) as n_lists,
        count(case when {{ may_be_list }} and {{ item }} between '-' and ':' then 1 end) as n_numerals,
        min(case when {{ may_be_list }} and {{ item }} like '[%' and {{ is_list(item) }} then {{ item }} end) as a_list,
        count(number) as n_numbers, min(stamp) as a_stamp,
        count(case when regexp_full_match(cast(stamp as varchar), '{{ STAMP }}') then 1 end) as n_stamps{{ caller() if caller is defined }}
    from (
        select *, case when number between 180001 and 21991231 or number between 1.8e11 and 2.2e11 or number between 1.8e13 and 2.2e13
            then case when number = floor(number) then cast(number as bigint) end end as stamp
        from (select *, cast({{ measured_number }} as double) as number from {{ rows }} as events) as numbers
    ) as stamps
) as surveyed
{%- endmacro %}
