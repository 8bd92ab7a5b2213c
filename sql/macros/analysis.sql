{# The analyses as macros, by the scripts that seqmine_sql/analysis/ plays. #}
{% import "macros/options.sql" as options %}
{% from "macros/events.sql" import as_items, check, checked, clock_of, constraints, events, item_order, lenient with context %}
{% from "analysis/durations.sql" import as_interval %}

{% set COUNTING = options.CONSTRAINTS + options.COLUMNS %}
{% set bounded = "(" ~ options.contiguous ~ " or max_span is not null)" %}
{% set route = {"windowed": "window_size is not null", "bounded": bounded, "greedy": "not " ~ bounded} %}
{% set option, on = options.constraint_o, options.constraint_on %}

{% macro written(row) %}{{ row }}.written{% endmacro %}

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
    ) from {{ t.times }} as times left join {{ t.gap_type }} as typed on false)
{%- endmacro %}

{% macro gap_type() %}
{% set sample = namespace(sql="time") %}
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

{# From `given_patterns`(value), lists or their JSON: entry_items, checked and in the items' type.
   JSON's numbers are put in quotes first, so that they keep their spelling. #}
{% macro request() %}
{% call table("given_patterns") %}
select value, case
    when typeof(value) in ('VARCHAR', 'JSON') then case
        when json_valid(value::varchar) and not (json_type(value::varchar, '$[*][*]') && ['ARRAY', 'OBJECT'])
        then try_cast(regexp_replace(value::varchar, '"((?:[^"\\]|\\.)*)"|(-?\d[-+.\deE]*)', '"\1\2"', 'g')::json as varchar[][])
    end
    when regexp_matches(typeof(value), '[^\]](\[\d*\]){2}$') then try_cast(value as varchar[][])
end as steps
from {{ t.given_patterns }}
{% endcall %}
{% call view("requested") %}
select steps as pattern from {{ t.given_patterns }}
{% endcall %}
{% include "analysis/entries.sql" %}
{% call view("faults") %}
from {{ t.faults }}
union all
select 'the pattern ' || value::varchar || ' is not a list of steps, each a list of items, such as [[''a''], [''b'', ''c'']]'
from {{ t.given_patterns }} where steps is null or list_bool_or([step is null for step in steps])
union all
from {{ t.malformed }}
{% endcall %}
{{ as_items("entry_items", "(select entry, step, item as text from " ~ t.entry_items ~ " where item is not null)", "'a pattern'") }}
{{ check() }}
{% endmacro %}

{% macro pattern_table() %}
{{ lenient("pattern_column", "patterns", "['pattern']", "table of patterns") }}
{% call view("faults") %}
from {{ t.faults }} union all from {{ t.pattern_column_fault }}
{% endcall %}
{% call view("given_patterns") %}
select p.pattern as value from {{ t.pattern_column }} as p
{% endcall %}
{% endmacro %}

{% call define("seq_match", ["source", "pattern"] + COUNTING,
    "The ids that contain a pattern, with the time at which each step ends in the earliest match.",
    "from seq_match('orders', [['tent'], ['stove', 'gas']], max_gap := interval 30 day);") %}
{% set detail, stamp, several = "times", written, false %}
{{ events(options.constraint_checks) }}
{{ constraints() }}
{% call view("given_patterns") %}
select pattern as value
{% endcall %}
{{ request() }}
{% include "analysis/matches.sql" %}
{% include "analysis/match.sql" %}
select id, times from {{ checked("answer") }} order by __seat
{% endcall %}

{% call define("seq_match_all", ["source", "patterns"] + COUNTING,
    "seq_match for each row of a table that has a pattern column.",
    "from seq_match_all('orders', 'patterns');") %}
{% set detail, stamp, several = "times", written, true %}
{{ events(options.constraint_checks) }}
{{ constraints() }}
{{ pattern_table() }}
{{ request() }}
{% include "analysis/matches.sql" %}
{% include "analysis/match.sql" %}
select label, pattern, id, times from {{ checked("answer") }} order by __node, __seat
{% endcall %}

{% call define("seq_profile", ["source", "patterns"] + COUNTING,
    "Given patterns with their support, and the median and 90th percentile of the time between their steps.",
    "from seq_profile('orders', 'patterns');") %}
{% set detail, stamp = "gaps", ticks %}
{{ events(options.constraint_checks) }}
{{ constraints() }}
{{ pattern_table() }}
{{ request() }}
{{ gap_type() }}
{% include "analysis/matches.sql" %}
{% include "analysis/profile.sql" %}
select label, support_count, support, n_steps, n_items, pattern, median_gaps, p90_gaps
from {{ checked("answer") }}
order by support_count desc, n_items, __place
{% endcall %}

{% call define("seq_rules", ["source"] + options.MINING + ["min_confidence := 0"] + COUNTING,
    "Each frequent pattern as a rule: after its other steps, how often does the last one follow?",
    "from seq_rules('orders', min_support := 0.01, min_confidence := 0.5);") %}
{# top_k counts only the patterns that make a rule. #}
{% set option = dict(options.mining_o, min_steps="greatest(" ~ options.mining_o.min_steps ~ ", if(top_k is null, 1, 2))") %}
{% set on = dict(options.mining_on, partial="top_k is not null or " ~ options.mining_on.partial) %}
{% set detail, least_confidence = none, "coalesce(min_confidence::double, 0)" %}
{{ events(options.mining_checks + [
    ("min_confidence is not null and coalesce(try_cast(min_confidence::varchar as double) not between 0 and 1, true)",
        "'min_confidence is ' || min_confidence::varchar || ', but must be a fraction from 0 to 1'"),
    ("least(max_steps::bigint, max_items::bigint) = 1", "'a rule has at least two steps, so max_steps and max_items cannot be 1'"),
]) }}
{{ constraints() }}
{% include "macros/wanted.sql" %}
{{ check() }}
{% call scope("patterns") %}
{% include "macros/search.sql" %}
{% endcall %}
{% include "analysis/rule_parts.sql" %}
{% include "analysis/recount.sql" %}
{% include "analysis/rules.sql" %}
select label, antecedent, consequent, support_count, support, confidence, lift
from {{ checked("answer") }}
order by support_count desc, __n_items, __place
{% endcall %}

{% call define("seq_compare", ["source", "cohort_col"] + options.MINING + COUNTING,
    "The patterns that are frequent in some cohort, counted in every cohort. The widest differences come first.",
    "from seq_compare('orders', 'churned', min_support := 0.05);") %}
{% set option, on, detail = options.mining_o, options.mining_on, none %}
{{ events(options.mining_checks + [("cohort_col is null", "'cohort_col must be the name of a column'")],
    {"cohort": "coalesce(cohort_col, 'cohort')"}) }}
{{ constraints() }}
{% include "macros/wanted.sql" %}
{% include "analysis/cohorts.sql" %}
{% call view("faults") %}
from {{ t.faults }} union all from {{ t.torn }}
{% endcall %}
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
{% include "macros/search.sql" %}
select null::int as mined, p.pattern from {{ t.patterns }} as p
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
