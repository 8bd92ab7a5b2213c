{# Reads a text column of values, for the Python side. The one row has a value that only a decimal point explains,
   one that only a decimal comma does, and one that either does: each NULL if there is none. #}
{% macro fits(decimal, thousands) -%}
regexp_full_match(written, '[+-]?(\d*|[1-9]\d{0,2}([{{ thousands }}]\d{3})+)([{{ decimal }}]\d*)?([eE][+-]?\d+)?')
{%- endmacro %}
select min(written) filter (point and not comma), min(written) filter (comma and not point), min(written) filter (point and comma)
from (
    select written, {{ fits(".", ",") }} as point, {{ fits(",", ".") }} as comma
    from (select trim({{ column }}) as written from {{ table.sql }} as source)
    where contains(written, ',') or contains(written, '.')
)
