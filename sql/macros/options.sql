{# The macros' arguments: their defaults, their checks, and the `o` and `on` that the scripts read.
   dataset.py and mining.py say the same for the driver. A parameter hides a column of its name. #}
{% from "input/clock.sql" import CLOCK %}

{% set COLUMNS = ["id_col := 'id'", "time_col := 'time'", "item_col := 'item'", "item_separator := null"] %}
{% set CONSTRAINTS = [
    "min_gap := null", "max_gap := null", "window_size := null", "max_span := null", "adjacent := false",
    "taxonomy := null", "taxonomy_levels := null",
] %}
{% set THRESHOLD = ["min_support := null", "min_count := null"] %}
{% set MINING = THRESHOLD + [
    "top_k := null", "keep := 'all'", "min_interest := null", "min_steps := 1", "max_steps := null",
    "max_items := null", "starts_with := null", "ends_with := null", "contains := null", "max_patterns := %d" % MAX_PATTERNS,
] %}
{% set DURATIONS = ["min_gap", "max_gap", "window_size", "max_span"] %}

{# One value or a list of them, as a list of text. #}
{% macro listed(name) -%}
coalesce(case when typeof({{ name }}) like '%]' then {{ name }}::varchar[] when {{ name }} is not null then [{{ name }}::varchar] end, [])
{%- endmacro %}

{% macro is_interval(name) -%}
({{ name }} is not null and try_cast({{ name }}::varchar as double) is null)
{%- endmacro %}

{% macro duration(name) -%}
coalesce(try_cast({{ name }}::varchar as {{ CLOCK }}), epoch_us(try_cast({{ name }}::varchar as interval))::{{ CLOCK }})
{%- endmacro %}

{% macro whole(name, otherwise) -%}
least(coalesce({{ name }}::bigint, {{ otherwise }}), 2147483647)::int
{%- endmacro %}

{% set contiguous = "(max_gap is not null or adjacent::boolean is true)" %}
{% set slots = "(max_span is not null or window_size is not null)" %}
{% set marked = "len(" ~ listed("starts_with") ~ " || " ~ listed("ends_with") ~ " || " ~ listed("contains") ~ ") > 0" %}
{% set rising = "(top_k is not null and keep::varchar <> 'maximal' and min_interest is null)" %}

{% set constraint_o = {
    "min_gap": "nullif(" ~ duration("min_gap") ~ ", 0)",
    "max_gap": duration("max_gap"),
    "window_size": "nullif(" ~ duration("window_size") ~ ", 0)",
    "max_span": duration("max_span"),
    "adjacent": "(adjacent::boolean is true)",
    "contiguous": contiguous,
} %}
{% set constraint_on = {
    "taxonomy": "taxonomy is not null",
    "span": "max_span is not null",
    "contiguous": contiguous,
    "gaps_only": contiguous ~ " and max_span is null",
    "slots": slots,
    "timed": slots ~ " or " ~ contiguous ~ " or min_gap is not null",
} %}

{% set threshold_o = {
    "min_support": "coalesce(min_support::double, 0)",
    "min_count": whole("min_count", 1),
} %}

{% set mining_o = dict(constraint_o, **threshold_o) %}
{% set mining_o = dict(mining_o,
    top_k=whole("top_k", 2147483647),
    min_interest="min_interest::varchar::decimal(19, 12)",
    min_steps=whole("min_steps", 1),
    max_steps=whole("max_steps", 2147483647),
    max_items=whole("max_items", 2147483647),
    max_patterns=whole("max_patterns", MAX_PATTERNS),
    marks="(least(len(" ~ listed("starts_with") ~ "), 1) + 2 * least(len(" ~ listed("ends_with") ~ "), 1)"
        ~ " + 4 * ((1::bigint << len(" ~ listed("contains") ~ ")) - 1))",
    closed="(keep::varchar = 'closed')",
    witnessed="(top_k is not null and keep::varchar = 'closed')",
) %}
{% set mining_on = dict(constraint_on,
    marked=marked,
    narrow=marked ~ " and min_interest is null",
    max_steps="max_steps is not null",
    short_patterns="coalesce(max_steps, max_items) is not null and not " ~ contiguous,
    interest="min_interest is not null",
    absorb="keep::varchar <> 'all'",
    absorb_in_full="keep::varchar <> 'all' and (taxonomy is not null or " ~ contiguous ~ " and (starts_with is not null or ends_with is not null))",
    top_k="top_k is not null",
    rising=rising,
    partial="keep::varchar <> 'all' or min_steps::bigint > 1 or min_interest is not null or " ~ marked,
) %}

{# For the macros that show one phase, and take only a threshold. #}
{% set plain_o = dict(threshold_o,
    window_size="null", adjacent="false", contiguous="false", min_steps=1, max_steps=1, max_items=2147483647,
    max_patterns=whole("max_patterns", MAX_PATTERNS), marks=0, witnessed="false",
) %}
{% set plain_on = dict.fromkeys(mining_on, false) %}

{# Checks are (condition, message). #}
{% macro not_whole(name) -%}
{{ name }} is not null and not regexp_full_match({{ name }}::varchar, '0*[1-9]\d{0,17}')
{%- endmacro %}

{% set column_checks = [
    ("len(" ~ listed("id_col") ~ ") = 0 or list_bool_or([coalesce(c, '') = '' for c in " ~ listed("id_col")
        ~ " || [time_col::varchar, item_col::varchar]])",
        "'id_col, time_col and item_col must be names of columns'"),
    ("item_separator::varchar = ''", "'item_separator cannot be empty'"),
] %}

{% set constraint_checks = [
    ("try_cast(adjacent::varchar as boolean) is null and adjacent is not null", "'adjacent must be true or false'"),
    ("adjacent::boolean and " ~ duration("window_size") ~ " > 0", "'adjacent cannot be used with window_size'"),
    ("taxonomy is not null and typeof(taxonomy) <> 'VARCHAR'", "'taxonomy must be the name of a table or file, in quotes'"),
    ("taxonomy_levels is not null and taxonomy is null", "'taxonomy_levels needs taxonomy, the table that has those columns'"),
    ("taxonomy_levels is not null and len(" ~ listed("taxonomy_levels") ~ ") < 2",
        "'taxonomy_levels needs the item''s column and at least one above it'"),
] %}
{% for name in DURATIONS %}
{% set _ = constraint_checks.extend([
    (name ~ " is not null and coalesce(" ~ duration(name) ~ " not between 0 and 1e19"
        ~ " or try_cast(" ~ name ~ "::varchar as double) <> " ~ duration(name) ~ "::varchar::double is true, true)",
        "'" ~ name ~ " is ' || " ~ name ~ "::varchar || ', but must be a number or an interval, and not negative'"),
    (is_interval(name) ~ " and regexp_matches(" ~ name ~ "::varchar, '(?i:mon|y(ea)?r|quarter|decade|centur|millenni|\\d\\s*y\\b)|\\d\\s*M\\b')",
        "'" ~ name ~ " is in months or years, which have no fixed length. Give days'"),
]) %}
{% endfor %}

{% set threshold_checks = [
    ("min_support is not null and coalesce(not (try_cast(min_support::varchar as double) > 0 and try_cast(min_support::varchar as double) <= 1), true)",
        "'min_support is ' || min_support::varchar || ', but must be a fraction in (0, 1]. For a number of sequences, give min_count'"),
    ("min_support is not null and min_count is not null", "'give min_support or min_count, not both'"),
] %}
{% set mining_checks = [] %}
{% for name in ["min_count", "max_patterns", "top_k", "min_steps", "max_steps", "max_items"] %}
{% set _ = (threshold_checks if loop.index <= 2 else mining_checks).append(
    (not_whole(name), "'" ~ name ~ " is ' || " ~ name ~ "::varchar || ', but must be a whole number of at least 1'")) %}
{% endfor %}
{% set no_threshold = "min_support is null and min_count is null" %}
{% set plain_checks = threshold_checks + [(no_threshold, "'give min_support (such as 0.01) or min_count'")] %}
{% set mining_checks = constraint_checks + threshold_checks + mining_checks + [
    ("coalesce(keep::varchar not in ('all', 'closed', 'maximal'), true)", "'keep must be ''all'', ''closed'' or ''maximal'''"),
    (no_threshold ~ " and top_k is null", "'give min_support (such as 0.01), min_count or top_k'"),
    (no_threshold ~ " and keep::varchar = 'maximal'",
        "'which patterns are maximal depends on the threshold, so top_k cannot choose it. Add min_support or min_count'"),
    (no_threshold ~ " and (min_interest is not null or min_steps::bigint > 2)",
        "'with min_interest, or min_steps above 2, top_k needs a floor. Add min_support or min_count'"),
    ("min_steps::bigint > least(max_steps::bigint, max_items::bigint)",
        "'min_steps is more than max_steps or max_items: no pattern could pass'"),
    ("min_interest is not null and taxonomy is null", "'min_interest needs a taxonomy'"),
    ("min_interest is not null and coalesce(try_cast(min_interest::varchar as double) not between 0 and 999999, true)",
        "'min_interest must be a number from 0 to a million'"),
    ("len(" ~ listed("contains") ~ ") > 61", "'contains can take 61 items'"),
] %}
