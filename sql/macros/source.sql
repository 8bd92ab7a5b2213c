{# Opens the table or file that an argument names. Import this `with context`. #}
{% from "macros/common.sql" import fail %}

{# Text files as rows of (line, filename). Not strict, since a quoted cell may hold another kind of line end. #}
{% macro lines(path) -%}
read_csv({{ path }}, auto_detect := false, delim := '', quote := '', escape := '', strict_mode := false,
    columns := {'line': 'varchar'}, filename := true)
{%- endmacro %}

{# Defines the view `name` over the table, CTE or file that the argument `parameter` names.
   Text files are read as text, with the header on line 1: only the delimiter is sniffed.
   `wanted` is SQL for the names of the columns that will be read. #}
{% macro source(name, parameter, wanted) %}
{# DuckDB renames the second of two equal names, so only the header as written shows them. #}
{% call table(name ~ "_header") %}
select case when count(*) = 0 then true else {{ fail("'the header of ' || min(filename) || ' has two columns named ' || min(name)") }} end as sound
from (from {{ lines(parameter) }} limit 1), unnest([',', ';', chr(9), '|']) as delimiters(mark), unnest({{ wanted }}) as wanted(name)
where len([c for c in regexp_extract_all(line, '("[^"]*"|[^' || mark || '])+') if lower(trim(c, ' "')) = lower(name)]) > 1
{% endcall %}
{% call view(name ~ "_csv") %}
select nullif(trim(columns(*)), '')
from read_csv({{ parameter }}, all_varchar := true, header := true, skip := 0, comment := '', quote := '"',
    escape := '"', strict_mode := true, hive_partitioning := false)
where (select sound from {{ t[name ~ "_header"] }})
{% endcall %}
{# Given many files, DuckDB silently drops whatever follows an unclosed quote. #}
{% call view(name ~ "_csvs") %}
from {{ t[name ~ "_csv"] }} where (
    select case when count(*) = 0 then true else {{ fail("min(filename) || ' has a quote that is not closed'") }} end
    from (
        select filename
        from {{ lines(parameter) }}
        group by filename having sum(strlen(line) - strlen(replace(line, '"', ''))) % 2 = 1
    )
)
{% endcall %}
{% call view(name ~ "_json") %}
select case
    when json_type(columns(*)) = 'OBJECT' or json_type(columns(*)) = 'ARRAY' and json_type(columns(*), '$[0]') is distinct from 'ARRAY'
    then {{ fail("'a JSON file is read as text, so give its lists and objects a type in a view'") }}
    else columns(*) ->> '$'
end
from read_json({{ parameter }}, sample_size := -1, maximum_depth := 1, union_by_name := true, hive_partitioning := false)
{% endcall %}
{% call view(name ~ "_parquet") %}
from read_parquet({{ parameter }}, union_by_name := true, hive_partitioning := false)
{% endcall %}
{% call view(name) %}
from query_table(case
    when regexp_matches({{ parameter }}::varchar, '(?i)\.(csv|tsv)(\.gz|\.zst)?"?$')
        then if(regexp_matches({{ parameter }}::varchar, '[*?[]'), '{{ t[name ~ "_csvs"] }}', '{{ t[name ~ "_csv"] }}')
    when regexp_matches({{ parameter }}::varchar, '(?i)\.(jsonl?|ndjson)(\.gz|\.zst)?"?$') then '{{ t[name ~ "_json"] }}'
    when regexp_matches({{ parameter }}::varchar, '(?i)\.parquet$') then '{{ t[name ~ "_parquet"] }}'
    else {{ parameter }}::varchar
end)
{% endcall %}
{% endmacro %}
