{# Text that compares and sorts by its bytes, whatever its column's or the database's collation. #}
{% macro bytewise(text) %}({{ text }} collate "C"){% endmacro %}

{# Whether a time is finite. DuckDB's isfinite() lacks one type. #}
{% macro finite(time, kind) %}isfinite({{ "cast(%s as timestamp_ns)" % time if kind == "TIMESTAMPTZ_NS" else time }}){% endmacro %}

{# JSON text, with quotes put round the bare words that match `form`. Its strings stay as they are. #}
{% macro quote_bare(json, form) -%}
regexp_replace({{ json }}, {{ ('"((?:[^"\\\\]|\\\\.)*)"|(%s)' % form) | literal }}, '"\1\2"', 'g')
{%- endmacro %}
