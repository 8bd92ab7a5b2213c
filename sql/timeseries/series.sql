{# Reads (id, time, value) rows and checks them. `points` has a row per point, numbered from 0 by `i`;
   `series` has a row per sound series. Every method joins to `series`, which is what runs the checks. #}
{% from "macros/common.sql" import any_clock, fail, quoted, time_kind with context %}
{% from "macros/source.sql" import source with context %}
{% from "macros/options.sql" import listed %}
{% from "timeseries/spacing.sql" import calendar, is_even with context %}

{% macro source_column(name) -%}
's.' || {{ quoted(name) }}
{%- endmacro %}

{# An error about the series of the row at hand. #}
{% macro refuse(problem, series="s.id") -%}
{{ fail("'series ' || " ~ series ~ "::varchar || " ~ problem) }}
{%- endmacro %}

{% macro too_short(needed, purpose) -%}
{{ refuse("' is too short ' || " ~ purpose ~ " || ': it has ' || s.n || ' points and needs ' || (" ~ needed ~ ")") }}
{%- endmacro %}

{# `parameter` names the source, and `prefix` keeps a second source's tables apart. #}
{% macro read_series(checks=[], parameter="source", prefix="") %}
{{ source(prefix ~ "source", parameter, "if(id_col is null, ['id'], " ~ listed("id_col") ~ ") || [time_col::varchar, value_col::varchar]", checks) }}

{# Without id_col the id is the column `id`, or the 1 appended here if there is no such column. #}
{% call view(prefix ~ "rows") %}
from query('select ' || case
        when id_col is null then 'struct_extract(row(*columns(lambda c: lower(c) in (''id'', ''__seq_one''))), 1)'
        when typeof(id_col) = 'VARCHAR' then {{ source_column("id_col") }}
        when len(id_col::varchar[]) = 0 then '1'
        when len(id_col::varchar[]) = 1 then {{ source_column("(id_col::varchar[])[1]") }}
        else 'case when '
            || array_to_string(list_transform(id_col::varchar[], lambda c: {{ source_column("c") }} || ' is not null'), ' and ')
            || ' then struct_pack('
            || array_to_string(list_transform(id_col::varchar[], lambda c: {{ source_column("c") }}), ', ') || ') end'
    end || ' as id, ' || {{ source_column("time_col") }} || ' as time, ' || {{ source_column("value_col") }} || ' as written
    from (select *, 1 as __seq_one from {{ t[prefix ~ "source"] }}) s')
{% endcall %}

{% call table(prefix ~ "points") %}
select id, time, try_cast(written as double) as value, case when isfinite(value) is not true
        then coalesce('the value "' || left(written::varchar, 100) || '"', 'no value') || ' at ' || time::varchar end as flaw,
    tick, kind <> 'number' as dated, kind = 'zoned' as zoned,
    row_number() over in_time - 1 as i, tick - lag(tick) over in_time as gap
from (
    select *, case when typeof(time) not in ('FLOAT', 'DOUBLE') or abs(time::double) < 1e19 then
        {{ any_clock("time", "kind") | indent(4) }} end as tick
    from (select *, {{ time_kind("time") | indent(4) }} as kind from {{ t[prefix ~ "rows"] }})
)
window in_time as (partition by id order by tick)
{% endcall %}

{% call table(prefix ~ "extents") %}
select id, count(*) as n, min(value) as low, max(value) as high, count(tick) as n_times,
    min(tick) as first_tick, max(tick) as last_tick, min(gap) as least_gap, max(gap) as most_gap,
    bool_and(dated) as dated, bool_and(zoned) as zoned,
    bool_or(dated) <> bool_and(dated) or bool_or(zoned) <> bool_and(zoned) as mixed,
    arg_min(time, i) as first_time, arg_max(time, i) as last_time, arg_max(time, gap) as after_most_gap,
    min(case when gap = 0 then time end) as repeated, min(flaw) as flaw
from {{ t[prefix ~ "points"] }}
group by id
{% endcall %}

{{ calendar(prefix) }}

{# Between 1e-100 and 1e100, no sum of squares overflows or underflows. #}
{% call table(prefix ~ "series") %}
select s.*, c.* exclude (id)
from {{ t[prefix ~ "extents"] }} s
left join {{ t[prefix ~ "calendars"] }} c on c.id = s.id
where case
    when s.id is null then {{ fail("'the id is missing in ' || s.n || ' of the rows'") }}
    when s.n_times < s.n then {{ refuse("' has a time that is missing, infinite or out of range'") }}
    when s.mixed then {{ refuse("' mixes kinds of time: numbers, dates, or times with and without a zone'") }}
    when s.repeated is not null
        then {{ refuse("' has the time ' || s.repeated::varchar || ' more than once; aggregate the rows, or tell the series apart with id_col'") }}
    when s.flaw is not null then {{ refuse("' has ' || s.flaw || ', where a finite number is needed'") }}
    when not ({{ is_even("s") }} or c.months is not null or c.days is not null)
        then {{ refuse("' is not evenly spaced: its longest step ends at ' || s.after_most_gap::varchar || '. Fill the holes, or use row numbers as times' || if(s.zoned, '. If it steps by local days or months, give its time_zone', '')") }}
    when greatest(-s.low, s.high) > 1e100 or greatest(-s.low, s.high) between 5e-324 and 1e-100
        then {{ refuse("' is on a scale outside 1e-100 to 1e100; change its unit'") }}
    else true
end
{% endcall %}
{% endmacro %}

{# A row per series with its values as the list `ys`. Slicing a list copies all of it, so no method
   slices these once per point. #}
{% macro as_lists(prefix="") -%}
(
    select s.*, p.ys
    from (select id, list(value order by i) as ys from {{ t[prefix ~ "points"] }} group by id) p
    join {{ t[prefix ~ "series"] }} s on s.id = p.id
)
{%- endmacro %}
