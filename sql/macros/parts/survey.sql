{# One row about the `timed` rows: see input/survey.sql. With `measured`, differences of the times will be taken. #}
{% from "input/survey.sql" import survey, type_fault with context %}
{% from "macros/common.sql" import kind_of %}
{{ reads("timed") }}
{% set number = "case when (%s or %s) and %s is null and kind = 'number' then try_cast(written::varchar as double) end"
    % (given.measured, on.measured, given.time_format) %}

{% call table("surveyed") %}
{% call survey(t.timed, "may_be_list", "case when typeof(time) <> 'VARCHAR' then time end", number, on.measured) -%}
, typeof(any_value(written)) as time_type, typeof(any_value(item)) as item_type, min(kind) as found_kind
{%- endcall %}
{% endcall %}

select lists, kind, coalesce(
    {{ type_fault("time_type", "item_type", "kind = 'number'") }},
    case when item_type like 'STRUCT%' then 'The item column is a ' || item_type || ', but must hold items or lists of items.' end,
    fault
) as fault
from (select *, coalesce(found_kind, {{ kind_of("time_type") }}) as kind from {{ t.surveyed }})
