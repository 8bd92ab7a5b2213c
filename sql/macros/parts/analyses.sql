{# Looks for the patterns of `entry_items` in `source`, whose rows have a `stamp`, and gives the answer that `analysis` names:
   match, profile, supports, rules or compare. #}
{% from "analysis/durations.sql" import as_interval %}
{% from "macros/events.sql" import clock_of, item_order %}
{{ reads("source", "survey", "ancestors", "entry_items", "cohorts", "enrolment", "splits") }}
{% macro stamp(row) %}{{ row }}.stamp{% endmacro %}

{# A gap on the clock as what the time column calls for: an interval, a number, or text if the times are text.
   Text goes by another type for a moment, so that the subtraction, which widens a decimal, can bind. #}
{% macro as_duration(gap) -%}
(select cast_to_type(
        case
            when times.kind <> 'number' then {{ as_interval(gap) }}::varchar
            when typeof(typed.time) = 'BIGINT' and {{ gap }} > 9223372036854775807
                then error('seqmine: A gap does not fit in BIGINT. Cast the times to HUGEINT.')
            else regexp_replace({{ gap }}::varchar, '\.?0*$', '')
        end,
        replace_type(typed.time - typed.time, null::ubigint, null::varchar)
    ) from {{ t.survey }} as times left join {{ t.gap_type }} as typed on false)
{%- endmacro %}

{% macro gap_type() %}
{% set sample = namespace(sql="written") %}
{% for wide, types in {
    "interval": ["date", "timestamp", "timestamp_s", "timestamp_ms", "timestamp_ns", "timestamptz", "timestamptz_ns"],
    "bigint": ["tinyint", "smallint", "int", "utinyint", "usmallint", "uinteger"],
    "hugeint": ["ubigint"], "double": ["float"], "ubigint": ["varchar"],
}.items() %}
{% for type in types %}
{% set sample.sql = "replace_type(%s, null::%s, null::%s)" % (sample.sql, type, wide) %}
{% endfor %}
{% endfor %}
{% call view("gap_type") %}
select {{ sample.sql }} as time from {{ t.source }} where false
{% endcall %}
{% endmacro %}

{% include "analysis/tree.sql" %}
{% call when(given.analysis ~ " = 'rules'") %}{% include "analysis/other_items.sql" %}{% endcall %}
{% with detail="any" %}{% include "analysis/windows.sql" %}{% endwith %}

{% with detail=none %}{% include "analysis/ends.sql" %}{% endwith %}
{% include "analysis/supports.sql" %}
{{ alias("answer", "supports") }}

{% call when(given.analysis ~ " = 'compare'") %}{% include "analysis/differences.sql" %}{% endcall %}

{% call when(given.analysis ~ " = 'rules'") %}
{% include "analysis/lift.sql" %}
{{ alias("answer", "measured") }}
{% endcall %}

{% for analysis, detail in {"match": "times", "profile": "gaps"}.items() %}
{% call when("%s = '%s'" % (given.analysis, analysis)) %}
{% call scope("answer") %}
{% set several = true %}
{{ gap_type() if detail == "gaps" }}
{% include "analysis/ends.sql" %}
{% include "analysis/%s.sql" % analysis %}
{% endcall %}
{% endcall %}
{% endfor %}
from {{ t.answer }}
