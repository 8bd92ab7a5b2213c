{# Reads the lines of one tidy form. A row is an event. The JSON parser is the fastest splitter of nested lists.
   One thread scans a table this short, however far it fans out, so each share of the lines is a branch. #}
{% for first, last in shares %}
{% set lines %}
    from {{ t.spmf_lines }}
    where number between {{ first }} and {{ last }} and regexp_full_match(line, {{ form.line | literal }})
{%- endset %}
{% if form.name == "single_items" %}
select id, cast(generate_subscripts(items, 1) as integer) as time, cast(unnest(items) as integer) as item
from (
    select number + {{ before }} as id, string_split(left(rtrim(line), -6), ' -1 ') as items
{{ lines }}
)
{% else %}
select id, time, unnest(items) as item
from (
    select id, cast(generate_subscripts(sets, 1) as integer) as time, unnest(sets) as items
    from (
        select
            number + {{ before }} as id,
            from_json(
                '[[' || replace(replace(left(rtrim(line), -6), ' -1 ', '],['), ' ', ',') || ']]', '[["integer"]]'
            ) as sets
{{ lines | indent(4, first=true) }}
    )
)
{% endif %}
{{ "union all" if not loop.last }}
{% endfor %}
