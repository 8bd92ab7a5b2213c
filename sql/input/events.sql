{# The driver's way from a table to events. A macro's is macros/parts/rows.sql, which must do without knowing the types.
   Import this `with context`. `columns` has the names of the ids, times, item and cohort. #}
{% from "input/cells.sql" import if_doubtful, is_blank, unless_missing %}
{% from "input/survey.sql" import survey with context %}
{% from "input/text.sql" import bytewise %}

{# The table with null for what is missing: by null_value, and with `blanks` also where text is blank. #}
{% macro present(table, names, blanks) -%}
(select
{%- for name in names %}
{% set kind = ("JSON" if name in table.json else table.columns[name]) if blanks else none %}
 {{ unless_missing(name | identifier, kind in ("VARCHAR", "VARIANT"), option.null_value, kind == "JSON") }} as {{ name | identifier }}{{ "," if not loop.last }}
{%- endfor %} from {{ table.sql }} as source)
{%- endmacro %}

{% macro all_of(names, value) -%}
{% if names | length == 1 %}{{ names[0] | identifier }}{% else -%}
case when {{ names | map("identifier") | join(" is not null and ") }} is not null then {{ value }} end
{%- endif %}
{%- endmacro %}

{# A row is one of the table's. It has no id if a part of that is missing, and likewise no time. #}
{% macro rows(table, columns, doubtful=false) -%}
{% set struct %}{ {% for id in columns.ids %}{{ id | literal }}: {{ id | identifier }}{{ ", " if not loop.last }}{% endfor %} }{% endset %}
(select {{ all_of(columns.ids, struct) }} as id, {{ all_of(columns.times, columns.times[0] | identifier) }} as time, {{ columns.item | identifier }} as item
{%- for tie in columns.times[1:] %}, {{ tie | identifier }} as tie{{ loop.index }}{% endfor %}
{%- if columns.cohort is not none %}, {{ columns.cohort | identifier }} as cohort{% endif %}
{%- if doubtful is not false %}, coalesce({% for id in doubtful %}{{ if_doubtful(id | identifier) }}, {% endfor %}cast(null as varchar)) as doubtful_id{% endif %}

from {{ table }} as source)
{%- endmacro %}

{# input/survey.sql, and the rows that lack an id, a time or an item, each under the first that it lacks. #}
{% macro counted(rows, form, may_be_list, measured) -%}
{% call survey(rows, may_be_list | literal, "time", "time" if measured else "null", (on.measured or on.ties) | literal) -%}
, count(case when id is null then 1 end) as no_id, count(case when id is not null and time is null then 1 end) as no_time,
        count(case when id is not null and time is not null and (item is null
{%- if form == "separated" %} or {{ is_blank("replace(item, %s, '')" % option.item_separator) }}
{%- elif form == "list" %} or array_length(item) = 0
{%- elif may_be_list %} or item = '[]'
{%- endif %}) then 1 end) as no_item
{%- endcall %}
{%- endmacro %}

{# A row is one item of a basket. An empty basket gives a row without an item, so that its id still counts as a sequence. #}
{% macro unnested(rows, kept, form, of_text) -%}
{% set basket = {
    "separated": "string_split(coalesce(item, ''), %s)" % option.item_separator,
    "list": "item",
    "text": engine.text_list("item"),
}[form] %}
{% set item = unless_missing("trim(item)" if form == "separated" else "item", of_text, option.null_value) %}
(select {{ kept | join(", ") }}, {{ bytewise(item) if of_text else item }} as item
from (
    select {{ kept | join(", ") }}, unnest({{ basket if form == "separated" else "case when array_length(%s) > 0 then %s else [null] end" % (basket, basket) }}) as item
    from {{ rows }} as baskets
) as items)
{%- endmacro %}
