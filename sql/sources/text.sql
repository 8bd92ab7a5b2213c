{# Text that compares and sorts by its bytes, whatever its column's or the database's collation. #}
{% macro bytewise(text) %}({{ text }} collate "C"){% endmacro %}
