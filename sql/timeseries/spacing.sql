{# What "evenly spaced" means, and how a series' times go on. A tick is a time on the clock of input/clock.sql.
   A series steps by calendar months, else by local days, else by a fixed number of ticks. #}
{% from "input/clock.sql" import CLOCK %}
{% macro zone() %}coalesce({{ given.time_zone }}::varchar, current_setting('TimeZone')){% endmacro %}
{% set DAY = 86400000000 %}

{# Fractional times are rounded (1/12 is 0.083333), so their steps may differ by a thousandth, or by what
   a single-precision float cannot hold. Whole numbers and dates must be exact. #}
{% macro is_even(s) -%}
coalesce({{ s }}.most_gap = {{ s }}.least_gap or (
        not {{ s }}.dated and not contains(typeof({{ s }}.last_time), 'INT')
        and ({{ s }}.most_gap % 1 <> 0 or {{ s }}.least_gap % 1 <> 0)
        and ({{ s }}.most_gap - {{ s }}.least_gap)::double <= least(0.25 * {{ s }}.least_gap::double,
            0.001 * {{ s }}.least_gap::double
            + greatest(-{{ s }}.first_tick, {{ s }}.last_tick)::double * if(typeof({{ s }}.last_time) = 'FLOAT', 5e-7, 1e-15))
    ), true)
{%- endmacro %}

{% macro on_the_wall(time, zoned) -%}
if({{ zoned }}, timezone({{ zone() }}, try_cast({{ time }} as timestamptz)), try_cast({{ time }} as timestamp))
{%- endmacro %}

{# A row per series that may follow the calendar: then each point has gone equally far per step since the first.
   A monthly one keeps to a day of the month, or to the month's end where that comes first.
   Only series with long steps are looked at, as zones are slow. #}
{% macro calendar() %}
{% call view("calendars") %}
select id, max(wall) as last_wall, coalesce(min(day(wall)) filter (wall::date < last_day(wall)), 31) as day_of_month,
    min(wall::time) = max(wall::time) as on_time,
    case when on_time and min(months_on) = max(months_on) and min(months_on) > 0 and day_of_month >= max(day(wall))
        then min(months_on) end as months,
    case when on_time and min(days_on) = max(days_on) then min(days_on) end as days
from (
    select p.id, {{ on_the_wall("p.time", "p.zoned") }} as wall,
        date_diff('month', s.first_wall, wall)::double / nullif(p.i, 0) as months_on,
        (wall::date - s.first_wall::date)::double / nullif(p.i, 0) as days_on
    from {{ t.points }} p
    join (
        select id, {{ on_the_wall("first_time", "zoned") }} as first_wall
        from {{ t.extents }}
        where dated and least_gap >= if(zoned, {{ DAY * 22 // 24 }}, {{ DAY * 28 }})
    ) s on s.id = p.id
)
group by id
{% endcall %}
{% endmacro %}

{# (id, h, time) for the next `steps` times of each series; NULL past the range of the time column's type.
   Each goes through text, the one type that casts to all the others. #}
{% macro future_times(steps) -%}
select id, h, try(cast_to_type(case
    when not dated then regexp_replace(tick::varchar, '\.?0*$', '')
    when zoned then make_timestamptz(micros)::varchar
    when length(trim(last_time::varchar)) = 10 then make_timestamp(micros)::date::varchar
    when tick % 1 = 0 then make_timestamp(micros)::varchar
    else strftime(make_timestamp(micros), '%Y-%m-%d %H:%M:%S.%f') || lpad(((tick - micros) * 1000)::int::varchar, 3, '0')
end, last_time)) as time
from (
    select s.id, s.dated, s.zoned, s.last_time, f.h,
        last_day(s.last_wall + to_months((s.months * f.h)::int)) as month_end,
        coalesce(
            month_end - greatest(day(month_end) - s.day_of_month, 0)::int + s.last_wall::time,
            s.last_wall + to_days((s.days * f.h)::int)
        ) as wall,
        case
            when wall is not null then if(s.zoned, epoch_us(timezone({{ zone() }}, wall)), epoch_us(wall))::{{ CLOCK }}
            when s.least_gap = s.most_gap then s.last_tick + s.least_gap * f.h
            else (s.last_tick::double + (s.last_tick - s.first_tick)::double / (s.n - 1) * f.h)::varchar::{{ CLOCK }}
        end as tick,
        case when s.dated then floor(tick)::bigint end as micros
    from {{ t.series }} s, range(1, {{ steps }} + 1) f(h)
)
{%- endmacro %}
