{# A row for each point of `source`, numbered from 0 by `i`. A `tick` is its time on the clock of input/clock.sql.
   Without `reading`, times and values come typed or plain. #}
{% from "input/cells.sql" import unless_blank %}
{% from "macros/common.sql" import any_clock, fail, kind_of, quoted %}
{% from "input/clock.sql" import KINDS %}
{% from "kinds.sql" import texts %}
{% from "timeseries/values.sql" import marks, plain with context %}
{% set ids = texts(given.id_col) %}
{% macro column(name) %}'s.' || {{ quoted(name) }}{% endmacro %}

{% call view("opened") %}
{% if reading %}
from {{ shared("macros/parts/table.sql", has_ids="true",
    wanted="if(%s is null, [null], %s) || [%s::varchar, %s::varchar]" % (given.id_col, ids, given.time_col, given.value_col)) }}
{% else %}
from query_table({{ given.source }})
{% endif %}
{% endcall %}

{# Without id_col the id is the column `id`, or the 1 appended here if there is no such column. #}
{% call view("rows") %}
select * replace ({{ unless_blank("id") }} as id)
from query('select ' || case
        when {{ given.id_col }} is null then 'struct_extract(row(*columns(lambda c: lower(c) in (''id'', ''__seq_one''))), 1)'
        when len({{ ids }}) = 0 then '1'
        when len({{ ids }}) = 1 then {{ column("(%s)[1]" % ids) }}
        else 'case when ' || array_to_string([{{ column("c") }} || ' is not null' for c in {{ ids }}], ' and ')
            || ' then struct_pack(' || array_to_string([{{ column("c") }} for c in {{ ids }}], ', ') || ') end'
    end || ' as id, ' || {{ column(given.time_col) }} || if(contains({{ given.time_format }}::varchar, '%'), '::varchar', '') || ' as time, '
    || {{ column(given.value_col) }} || ' as written{{ ", __decimal_commas" if reading }} from (select *, 1 as __seq_one from {{ t.opened }}) s')
{% endcall %}

{% if reading %}
{{ store("rows") }}
{% call table("marks") %}
select case when fault is null then mark else {{ fail("fault") }} end as mark from ({{ marks(t.rows, "written", "exists (from %s where __decimal_commas)" % t.rows) }})
{% endcall %}
{% endif %}

{% call view("timed") %}
select *, {{ kind_of("typeof(time)") }} as kind from {{ t.rows }} where typeof(time) <> 'VARCHAR'
{% if reading %}
union all by name from {{ shared("macros/parts/plain_times.sql") }} where typeof(time) = 'VARCHAR'
{% endif %}
{% endcall %}

{% set value = "try_cast(written as double)" %}
{% if reading %}
{% set value = "if(typeof(written) = 'VARCHAR', try_cast(%s as double), %s)" % (plain("written::varchar", scalar("marks", "mark")), value) %}
{% endif %}
select id, time, value, case when isfinite(value) is not true
        then coalesce('the value "' || left(written::varchar, 100) || '"', 'no value') || ' at ' || time::varchar end as flaw,
    tick, kind <> 'number' as dated, kind = 'zoned' as zoned,
    row_number() over in_time - 1 as i, tick - lag(tick) over in_time as gap
from (
    select *, {{ value }} as value, case
        when not regexp_full_match(typeof(time), 'VARCHAR|{{ KINDS.values() | join("|") }}')
            then {{ fail("'The time column is of type ' || typeof(time) || ', but must be a number, date or timestamp.'") }}
        when typeof(time) not in ('FLOAT', 'DOUBLE') or abs(time::double) < 1e19 then {{ any_clock("time", "kind") | indent(4) }}
    end as tick
    from {{ t.timed }}
)
window in_time as (partition by id order by tick)
