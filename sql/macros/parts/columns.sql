{# The `wanted` columns of `source`, which `options` name, with text free of collations and null for what is missing.
   A column that is not there reads as null, which the case gives a type, and a row with a `__fault` says so. #}
{% from "input/cells.sql" import unless_blank, unless_missing %}
{% from "macros/common.sql" import bytewise, quoted %}
{% set names = "list_distinct([%s for c in %s])" % (quoted("lower(trim(c))"), given.wanted) %}

{% call view("opened") %}
select columns('^\s*(.*?)\s*$') as '\1' from {{ shared("macros/parts/table.sql") }}
{% endcall %}

{% call view("padded") %}
select case when false then '' else columns(*) end
from query('select ' || array_to_string({{ names }}, ', ')
    || ', __decimal_commas from (from {{ t.opened }} union all by name select null as ' || array_to_string({{ names }}, ', null as ') || ' where false)')
{% endcall %}

{% call view("cells") %}
select {{ unless_blank("columns(*)") }} from (select {{ bytewise("columns(*)") }} from {{ t.padded }})
{% endcall %}

{% call when(given.null_value ~ " is not null") %}
{% call view("cells") %}
select {{ unless_missing("columns(*)", false, option.null_value) }} from {{ t.cells }}
{% endcall %}
{% endcall %}

{% set wanted, options, present = given.wanted, given.options, "(select list(column_name) from (describe select * exclude (__decimal_commas) from %s))" % t.opened %}
from {{ t.cells }}
union all by name
select fault as __fault from ({% include "input/columns.sql" %}) where fault is not null
