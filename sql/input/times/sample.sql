{# Reads a source. The row, if there is one, is any of its times as text. #}
select {{ name | identifier }} from {{ table.sql }} as source where trim({{ name | identifier }}) <> '' limit 1
