{# The analyses as macros, by the scripts that seqmine_sql/analysis/ plays. #}
{% from "macros/events.sql" import check, checked, clock_of, events, filters, item_order, note_faults, taxonomy with context %}
{% from "analysis/durations.sql" import as_interval %}

{% macro counting(sources=[], measured=false, rules=[]) %}
{{ events(["source", "taxonomy"] + sources, measured, rules) }}
{{ taxonomy() }}
{% endmacro %}

{% macro ticks(row) %}{{ clock_of(row ~ ".time") }}{% endmacro %}

{# A gap on the clock as what the time column calls for: an interval, a number, or text if the times are text.
   Text goes by another type for a moment, so that the subtraction, which widens a decimal, can bind. #}
{% macro as_duration(gap) -%}
(select cast_to_type(
        case
            when times.kind <> 'number' then {{ as_interval(gap) }}::varchar
            when typeof(typed.time) = 'BIGINT' and {{ gap }} > 9223372036854775807
                then error('a gap does not fit in BIGINT: cast the times to HUGEINT')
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

{# From `given_patterns`: entry_items, checked and in the items' type. #}
{% macro request() %}
{% call table("entry_items") %}
from {{ shared("macros/parts/entries.sql") }}
{% endcall %}
{{ note_faults(["entry_items"]) }}
{{ check() }}
{% endmacro %}

{% macro pattern_table() %}
{% call view("given_patterns") %}
select p.pattern as written, __fault
from {{ shared("macros/parts/columns.sql", source="patterns", wanted="[{'option': 'patterns', 'name': 'pattern'}]", null_value="null") }} as p
{% endcall %}
{% endmacro %}

{% call define("seq_match", ["source", "pattern"], takes.Counting,
    "The ids that contain a pattern, with the time at which each step ends in the earliest match.",
    "from seq_match('orders', [['tent'], ['stove', 'gas']], max_gap := interval 30 day);") %}
{{ counting() }}
{% call view("given_patterns") %}
select pattern as written, null::varchar as __fault
{% endcall %}
{{ request() }}
{% call view("answer") %}
from {{ shared("macros/parts/matches.sql") }}
{% endcall %}
select id, times from {{ checked("answer") }} order by __seat
{% endcall %}

{% call define("seq_match_all", ["source", "patterns"], takes.Counting,
    "seq_match for each row of a table that has a pattern column.",
    "from seq_match_all('orders', 'patterns');") %}
{{ counting(["patterns"]) }}
{{ pattern_table() }}
{{ request() }}
{% call view("answer") %}
from {{ shared("macros/parts/matches.sql") }}
{% endcall %}
select label, pattern, id, times from {{ checked("answer") }} order by __node, __seat
{% endcall %}

{% call define("seq_profile", ["source", "patterns"], takes.Counting,
    "Given patterns with their support, and the median and 90th percentile of the time between their steps.",
    "from seq_profile('orders', 'patterns');") %}
{% set detail, stamp = "gaps", ticks %}
{% set route = {"windowed": on.windowed, "bounded": on.bounded, "greedy": "not " ~ on.bounded} %}
{{ counting(["patterns"], measured=true) }}
{{ pattern_table() }}
{{ request() }}
{{ gap_type() }}
{% include "analysis/matches.sql" %}
{% include "analysis/profile.sql" %}
select label, support_count, support, n_steps, n_items, pattern, median_gaps, p90_gaps
from {{ checked("answer") }}
order by support_count desc, n_items, __place
{% endcall %}

{% call define("seq_rules", ["source"], takes.Rules,
    "Each frequent pattern as a rule: after its other steps, how often does the last one follow?",
    "from seq_rules('orders', min_support := 0.01, min_confidence := 0.5);") %}
{% set detail = none %}
{% set route = {"windowed": on.windowed, "bounded": on.bounded, "greedy": "not " ~ on.bounded} %}
{{ counting() }}
{{ filters() }}
{{ check() }}
{% call table("patterns") %}
from {{ shared("macros/parts/patterns.sql", min_steps=option.min_steps) }}
{% endcall %}
{% include "analysis/rule_parts.sql" %}
{% include "analysis/recount.sql" %}
{% include "analysis/rules.sql" %}
select label, antecedent, consequent, support_count, support, confidence, lift
from {{ checked("answer") }}
order by support_count desc, __n_items, __place
{% endcall %}

{% call define("seq_compare", ["source", "cohort_col"], takes.Searching,
    "The patterns that are frequent in some cohort, counted in every cohort. The widest differences come first.",
    "from seq_compare('orders', 'churned', min_support := 0.05);") %}
{% set detail = none %}
{% set route = {"windowed": on.windowed, "bounded": on.bounded, "greedy": "not " ~ on.bounded} %}
{{ counting(rules=[("cohort_col is null", "'cohort_col must be the name of a column.'")]) }}
{{ filters() }}
{% include "analysis/cohorts.sql" %}
{{ note_faults(["torn"]) }}
{{ check() }}

{# Each round mines one cohort. The row without a pattern counts the rounds. #}
{% set start %}
select 0 as mined, [[item]] as pattern from {{ t.source }} where false union all select 0, null
{% endset %}
{% call(previous) repeat("frequent", start) %}
{% call query() %}
{% call table("turn") %}
select r.mined + 1 as mined from {{ previous }} as r
where r.pattern is null and r.mined < (select count(*) from {{ t.cohorts }})
{% endcall %}
{% set number = "(select mined from " ~ t.turn ~ ")" %}
{% include "analysis/one_cohort.sql" %}
select null::int as mined, p.pattern from {{ shared("macros/parts/patterns.sql") }} as p
union all
select mined, null from {{ t.turn }}
{% endcall %}
{% endcall %}
{% call view("frequent") %}
from {{ t.frequent }} where mined is null
{% endcall %}

{% include "analysis/compare.sql" %}
select label, pattern, cohort, support_count, cohort_size, support, support_elsewhere, difference
from {{ checked("answer") }}
order by __contrast desc, __n_items, __place, __cohort
{% endcall %}
