{# The analyses as macros, by the scripts that seqmine_sql/analysis/ plays. #}
{% from "macros/events.sql" import check, checked, clock_of, events, filters, item_order, note_faults, taxonomy with context %}

{% macro counting(sources=[], measured=false, rules=[]) %}
{{ events(["source", "taxonomy"] + sources, measured, rules) }}
{{ taxonomy() }}
{% endmacro %}

{# From `given_patterns`: entry_items, checked and in the items' type. #}
{% macro request() %}
{% call table("entry_items") %}
from {{ shared("macros/parts/entries.sql") }}
{% endcall %}
{{ note_faults(["entry_items"]) }}
{{ check() }}
{% endmacro %}

{# The `answer` of an analysis of `entry_items`. `stamp` is what a match records of a row. #}
{% macro analyse(analysis, stamp="null::boolean") %}
{% call view("source") %}
select *, {{ stamp }} as stamp from {{ t.source }}
{% endcall %}
{% call view("answer") %}
from {{ shared("macros/parts/analyses.sql", analysis=analysis | literal) }}
{% endcall %}
{% endmacro %}

{% macro pattern_table() %}
{% call view("given_patterns") %}
select p.pattern as written, __fault
from {{ shared("macros/parts/columns.sql", source="patterns", wanted="['pattern']", options="['patterns']", has_ids="false", null_value="null") }} as p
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
{{ analyse("match", "written") }}
select id, times from {{ checked("answer") }} order by __customer
{% endcall %}

{% call define("seq_match_all", ["source", "patterns"], takes.Counting,
    "seq_match for each row of a table that has a pattern column.",
    "from seq_match_all('orders', 'patterns');") %}
{{ counting(["patterns"]) }}
{{ pattern_table() }}
{{ request() }}
{{ analyse("match", "written") }}
select label, pattern, id, times from {{ checked("answer") }} order by __node, __customer
{% endcall %}

{% call define("seq_profile", ["source", "patterns"], takes.Counting,
    "Given patterns with their support, and the median and 90th percentile of the time between their steps.",
    "from seq_profile('orders', 'patterns');") %}
{{ counting(["patterns"], measured=true) }}
{{ pattern_table() }}
{{ request() }}
{{ analyse("profile", clock_of("time")) }}
select label, support_count, support, n_steps, n_items, pattern, median_gaps, p90_gaps
from {{ checked("answer") }}
order by support_count desc, n_items, __ordinal
{% endcall %}

{# One round of rules_of() in analysis/mined.py. #}
{% macro rules_of(n_patterns) %}
{% call table("patterns") %}
from {{ shared("macros/parts/patterns.sql", min_steps=option.min_steps, top_k=option.first_patterns, n_patterns=n_patterns) }}
{% endcall %}
{% include "analysis/rule_parts.sql" %}
{% include "analysis/entries.sql" %}
{{ analyse("rules") }}
{{ alias("measured", "answer") }}
{% include "analysis/rules.sql" %}
{% endmacro %}

{% call define("seq_rules", ["source"], takes.Rules,
    "Each frequent pattern as a rule: after its other steps, how often does the last one follow?",
    "from seq_rules('orders', min_support := 0.01, min_confidence := 0.5);") %}
{{ counting() }}
{{ filters() }}
{{ check() }}
{% call scope("answer") %}{{ rules_of("null") }}{% endcall %}

{# Each round takes more patterns. The row with `n_patterns` asks for the next. #}
{% call when(on.in_rounds) %}
{% set start %}
select {{ option.first_patterns }}::bigint as n_patterns, null::varchar as label, [[any_value(item)]] as antecedent, [any_value(item)] as consequent,
    0::bigint as support_count, 0::double as support, 0::double as confidence, 0::double as lift, 0::double as consequent_support,
    [[any_value(item)]] as pattern, 0::bigint as __place
from {{ t.source }}
{% endset %}
{% call(previous) repeat("rounds", start) %}
{% call query() %}
{% call table("round") %}
select n_patterns from {{ previous }} where n_patterns is not null
{% endcall %}
{% call view("source") %}
from {{ t.source }} where exists (from {{ t.round }})
{% endcall %}
{{ rules_of("coalesce(%s, 1)" % scalar("round", "n_patterns")) }}
{% call table("more") %}
select n_patterns * 10 as n_patterns from {{ t.round }}
where (select count(*) from {{ t.patterns }}) = n_patterns and (select count(*) from {{ t.answer }}) < {{ option.top_k }}
{% endcall %}
select null::bigint as n_patterns, * exclude (__n_items, __ordinal) from {{ t.answer }} where not exists (from {{ t.more }})
union all by name
from {{ t.more }}
{% endcall %}
{% endcall %}
{% call view("answer") %}
from {{ t.rounds }} where n_patterns is null
{% endcall %}
{% endcall %}
select label, antecedent, consequent, support_count, support, confidence, lift, consequent_support, pattern
from {{ checked("answer") }}
order by __place
{% endcall %}

{% call define("seq_compare", ["source", "cohort_col"], takes.Searching,
    "The patterns that are frequent in some cohort, counted in every cohort. The widest differences come first.",
    "from seq_compare('orders', 'churned', min_support := 0.05);") %}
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
{% call view("requested") %}
select distinct f.pattern from {{ t.frequent }} as f where mined is null
{% endcall %}
{% include "analysis/entries.sql" %}
{{ analyse("compare") }}
select label, pattern, cohort, support_count, cohort_size, support, support_elsewhere, difference, ratio, p_value
from {{ checked("answer") }}
order by __contrast desc, __n_items, __ordinal, __cohort
{% endcall %}
