{# What every macro needs. Import this `with context`. #}
{% from "input/clock.sql" import CLOCK, KINDS, clock %}

{% set OLD_DUCKDB = "case when regexp_matches(version(), '^v?[01]\\.') then 'These macros need DuckDB 2 or later, not ' || version() || '.' end" %}

{% macro fail(message) -%}
error('seqmine: ' || {{ message }})
{%- endmacro %}

{% macro quoted(name) -%}
'"' || replace({{ name }}::varchar, '"', '""') || '"'
{%- endmacro %}

{# The sources whose cells are all text. DuckDB would guess at one that ends like a URL, in `.csv?key`. #}
{% macro is_csv(source) %}regexp_matches({{ source }}::varchar, '(?i)\.(csv|tsv)(\.gz|\.zst)?("|\?.*)?$'){% endmacro %}
{% macro is_json(source) %}regexp_matches({{ source }}::varchar, '(?i)\.(jsonl?|ndjson)(\.gz|\.zst)?("|\?.*)?$'){% endmacro %}

{# Lets the table `name` be read only if the call is sound: the session, the arguments that name `sources`, the options and
   any more `rules`. query_table() evaluates this while binding, so it fires on an empty table too. #}
{% macro check_call(name, sources, rules=[]) %}
{% call view(name) %}
{% set all_faults %}
coalesce(
    {{ OLD_DUCKDB }},
    case when current_setting('default_order') ilike 'desc%' or current_setting('integer_division')
        then 'The settings default_order and integer_division change what SQL means. Reset them.' end,
{% for source in sources %}
    case when typeof({{ source }}) <> 'VARCHAR'{{ " and %s is not null" % source if not loop.first else " or %s is null" % source }}
        then '{{ source }} must be the name of a table or file, in quotes.' end,
{% endfor %}
    {{ (faults + refusals(rules) + ["null"]) | map("replace", "\n   ", "") | join(",\n    ") }}
)
{%- endset %}
from query_table(coalesce({{ fail(all_faults) }}, '{{ t[name] }}'))
{% endcall %}
{% endmacro %}

{# Takes any collation off a column of unknown type. replace_type() drops one only on the way through another type. #}
{% macro bytewise(column) -%}
cast_to_type({{ column }}, replace_type(replace_type({{ column }}, null::varchar, null::time_ns), null::time_ns, null::varchar collate "C"))
{%- endmacro %}

{# The clock of a time of any type. Text is plain, and of the `kind` number, timestamp or zoned.
   Dead branches still bind, so each one casts. #}
{% macro any_clock(time, kind) -%}
case
{% for name, types in KINDS.items() %}
        when regexp_full_match(typeof({{ time }}), '{{ types }}') then {{ clock(time, name) }}
{% endfor %}
        when {{ kind }} = 'number' then {{ clock(time, "float") }}
        else if({{ kind }} = 'zoned', {{ clock(time, "zoned") }}, {{ clock(time, "timestamp") }})
            + ('0.' || regexp_extract({{ time }}::varchar, '\.\d{6}(\d+)', 1) || '0')::{{ CLOCK }}
    end
{%- endmacro %}

{# The kind of a time, from SQL for the name of its type. #}
{% macro kind_of(type) -%}
case when regexp_matches({{ type }}, 'ZONE|TZ') then 'zoned' when regexp_matches({{ type }}, 'DATE|TIME') then 'timestamp'
    when {{ type }} <> 'VARCHAR' then 'number' end
{%- endmacro %}
