{# A row of `source` as (id, time, item, cohort), as input/events.sql makes it for the driver. `written` stays the time as the
   source has it, and `ties` has any later time columns. #}
{% from "input/cells.sql" import if_doubtful %}
{% from "macros/common.sql" import fail, is_csv, is_json, quoted %}
{% from "kinds.sql" import texts %}
{% set is_text_file = "(%s or %s)" % (is_csv(given.source), is_json(given.source)) %}

{% macro each(names, before, after, separator) -%}
array_to_string([{{ before | literal }} || {{ quoted("trim(c)") }} || {{ after | literal }} for c in {{ names }}], {{ separator | literal }})
{%- endmacro %}
{% macro all_of(names, value) -%}
if(len({{ names }}) = 1, {{ each(names, "", "", "") }}, 'case when ' || {{ each(names, "", " is not null", " and ") }} || ' then ' || {{ value }} || ' end')
{%- endmacro %}

{% call view("cells") %}
from {{ shared("macros/parts/columns.sql", has_ids="true",
    wanted="list_concat(%s, %s, [%s], %s)" % (option.id_col, option.time_col, option.item_col, texts(given.cohort_col)),
    options="list_concat(repeat(['id_col'], len(%s)), repeat(['time_col'], len(%s)), ['item_col', 'cohort_col'])" % (option.id_col, option.time_col)) }}
where __fault is null or {{ fail("__fault") }}
{% endcall %}

{% call view("rows") %}
select * exclude (ids) replace (replace_type(item, null::json, null::varchar) as item), time as written,
    {{ given.item_separator }} is null and (typeof(item) = 'JSON' or {{ is_text_file }}) as may_be_list,
    case when {{ is_text_file }} and not list_contains({{ option.null_value }}, '')
        then list_min([{{ if_doubtful("part") }} for part in ids]) end as doubtful_id
from query('select ' || {{ all_of(option.id_col, "'struct_pack(' || " ~ each(option.id_col, "", "", ", ") ~ " || ')'") }} || ' as id, '
    || {{ all_of(option.time_col, quoted("trim(%s[1])" % option.time_col)) }} || ' as time, '
    || {{ quoted("trim(%s)" % option.item_col) }} || ' as item, ' || coalesce({{ quoted("trim(%s::varchar)" % given.cohort_col) }}, 'null') || ' as cohort, ['
    || {{ each(option.id_col, "", "::varchar", ", ") }} || '] as ids, '
    || if({{ on.ties }}, '[' || {{ each(option.time_col ~ "[2:]", "", "::varchar", ", ") }} || ']', 'null::varchar[]') || ' as ties, __decimal_commas from {{ t.cells }}')
{% endcall %}

{# A column's type is settled before its values are seen, so a time that may become a key is text from here on. #}
{% call when("%s or contains(%s::varchar, '%%')" % (on.ties, given.time_format)) %}
{% call view("rows") %}
select * replace (time::varchar as time) from {{ t.rows }}
{% endcall %}
{% endcall %}
from {{ t.rows }}
