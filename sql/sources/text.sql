{# Text that compares and sorts by its bytes, whatever its column's or the database's collation. #}
{% macro bytewise(text) %}({{ text }} collate "C"){% endmacro %}

{# A column of patterns that is read as JSON: text, or on Postgres also an array. #}
{% macro as_json_text(column, kind) %}cast({{ "native_to_jsonb(%s)" % column if kind.endswith("]") else column }} as varchar){% endmacro %}
