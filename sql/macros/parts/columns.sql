{# The `wanted` columns of `source`, a list of {option, name}, with text free of collations and null for what is missing.
   A column that is not there reads as null, which the case gives a type, and a row with a `__fault` says so. #}
{% from "input/cells.sql" import unless_missing %}
{% from "macros/common.sql" import bytewise, quoted %}
{% set names = "list_distinct([%s for w in %s])" % (quoted("lower(trim(w['name']))"), given.wanted) %}

{% call view("opened") %}
select columns('^\s*(.*?)\s*$') as '\1' from {{ shared("macros/parts/table.sql", wanted="[w['name'] for w in %s]" % given.wanted) }}
{% endcall %}

{% call view("padded") %}
select case when false then '' else columns(*) end
from query('select ' || array_to_string({{ names }}, ', ')
    || ', __decimal_commas from (from {{ t.opened }} union all by name select null as ' || array_to_string({{ names }}, ', null as ') || ' where false)')
{% endcall %}

{% set wanted, present = given.wanted, "(select list(column_name) from (describe select * exclude (__decimal_commas) from %s))" % t.opened %}
select {{ unless_missing("columns(*)", "typeof(columns(*)) = 'VARCHAR'", option.null_value) }}
from (select {{ bytewise("columns(*)") }} from {{ t.padded }})
union all by name
select fault as __fault from ({% include "input/columns.sql" %}) where fault is not null
