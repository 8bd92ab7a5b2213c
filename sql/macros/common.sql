{# What every macro needs to take its arguments. Import this `with context`. #}
{% from "input/clock.sql" import CLOCK, KINDS, clock %}

{% macro fail(message) -%}
error('seqmine: ' || {{ message }})
{%- endmacro %}

{% macro quoted(name) -%}
'"' || replace({{ name }}::varchar, '"', '""') || '"'
{%- endmacro %}

{# What a time is: 'number', 'timestamp' or 'zoned'. Text must be a plain number or ISO 8601.
   A column must not mix these, which takes an aggregate to check. #}
{% macro time_kind(time) -%}
case
        when regexp_full_match(typeof({{ time }}), '{{ KINDS.number }}|{{ KINDS.float }}') then 'number'
        when regexp_full_match(typeof({{ time }}), '{{ KINDS.timestamp }}|{{ KINDS.nanoseconds }}') then 'timestamp'
        when typeof({{ time }}) in ('{{ KINDS.zoned }}', '{{ KINDS.zoned_nanoseconds }}') then 'zoned'
        when {{ time }} is null then null
        when typeof({{ time }}) <> 'VARCHAR'
            then {{ fail("'the time column is ' || typeof(" ~ time ~ ") || ', not a number, date or timestamp'") }}
        when regexp_full_match(trim({{ time }}::varchar), '[+-]?\d{1,19}(\.\d{1,18})?') then 'number'
        when try_cast(left(trim({{ time }}::varchar), 10) as date) is not null and regexp_full_match(trim({{ time }}::varchar),
            '\d{4}-\d\d-\d\d([T ]([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,9})?(Z|[+-]\d\d(:?\d\d)?)?)?)?')
            then if(regexp_matches({{ time }}::varchar, ':.*[Z+-]'), 'zoned', 'timestamp')
        else {{ fail("'the time \"' || " ~ time ~ "::varchar || '\" is neither a number nor an ISO date; parse it in a view first'") }}
    end
{%- endmacro %}

{# The clock of a time of any type, given its time_kind. Dead branches still bind, so each one casts. #}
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
