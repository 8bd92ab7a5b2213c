{# DuckDB hashes the side of a join that it thinks is smaller, and thinks that an unnest adds no rows. At the end
   of a `from` list, this is one row that it takes for thousands, so that side is streamed. Import this `with context`. #}
{% macro streamed() -%}
{{ ", (select 1 as many from range(10000) where range * range = 0) as many" if dialect == "duckdb" }}
{%- endmacro %}
