{# From `points`: a row for each series, with its extent and spacing. One that is not sound is an error. #}
{% from "macros/common.sql" import fail %}
{% from "timeseries/series.sql" import refuse with context %}
{% from "timeseries/spacing.sql" import calendar, is_even with context %}
{{ reads("points") }}

{% call table("extents") %}
select id, count(*) as n, min(value) as low, max(value) as high, count(tick) as n_times,
    min(tick) as first_tick, max(tick) as last_tick, min(gap) as least_gap, max(gap) as most_gap,
    bool_and(dated) as dated, bool_and(zoned) as zoned,
    arg_min(time, i) as first_time, arg_max(time, i) as last_time, arg_max(time, gap) as after_most_gap,
    min(case when gap = 0 then time end) as repeated, min(flaw) as flaw
from {{ t.points }}
group by id
{% endcall %}

{{ calendar() }}

{# Between 1e-100 and 1e100, no sum of squares overflows or underflows. #}
select s.*, c.* exclude (id)
from {{ t.extents }} s
left join {{ t.calendars }} c on c.id = s.id
where case
    when s.id is null then {{ fail("'the id is missing in ' || s.n || ' of the rows'") }}
    when s.n_times < s.n then {{ refuse("' has a time that is missing, infinite or out of range'") }}
    when s.repeated is not null
        then {{ refuse("' has the time ' || s.repeated::varchar || ' more than once; aggregate the rows, or tell the series apart with id_col'") }}
    when s.flaw is not null then {{ refuse("' has ' || s.flaw || ', where a finite number is needed'") }}
    when not ({{ is_even("s") }} or c.months is not null or c.days is not null)
        then {{ refuse("' is not evenly spaced: its longest step ends at ' || s.after_most_gap::varchar || '. Fill the holes, or use row numbers as times' || if(s.zoned, '. If it steps by local days or months, give its time_zone', '')") }}
    when greatest(-s.low, s.high) > 1e100 or greatest(-s.low, s.high) between 5e-324 and 1e-100
        then {{ refuse("' is on a scale outside 1e-100 to 1e100; change its unit'") }}
    else true
end
