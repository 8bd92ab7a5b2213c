{# Opens the table or file that an argument names. Import this `with context`.
   Each format has a macro here that defines one view, and a line at the end of `source`.
   `path` is SQL for a file or a glob, and `wanted` for the names of the columns that will be read. #}
{% from "macros/common.sql" import fail, is_csv, is_json, quoted %}
{% from "macros/delimited.sql" import delimited with context %}
{% from "input/files/faults.sql" import column_faults, lake_faults, logs_in %}
{% from "input/files/objects.sql" import key_names, objects %}
{% from "input/files/parquet.sql" import parquet_faults %}

{# Defines `name`: the rows of `rows`, unless one of the queries in `faults` has a row. The first one counts. #}
{% macro guarded(name, rows, faults) %}
{% call table(name ~ "_verdict") %}
select case when fault is null then true else {{ fail("fault") }} end as sound
from (select coalesce(
{% for query in faults %}
    (select min(fault) from ({{ query }}) as faults(fault)){{ "," if not loop.last }}
{% endfor %}
) as fault)
{% endcall %}
{# The second branch reads the verdict when there are no rows. #}
{% call view(name) %}
from {{ rows }} where (from {{ t[name ~ "_verdict"] }})
union all select rows.* from {{ t[name ~ "_verdict"] }} left join (from {{ rows }} limit 0) as rows on true where not sound
{% endcall %}
{% endmacro %}

{# The wanted `cells` of a text file under their names. A null among `wanted` stands for an `id` that may be absent, and is 1 then. #}
{% macro spelled(wanted) %}[coalesce(c, 'id') for c in {{ wanted }}]{% endmacro %}
{% macro named(rows, headers, wanted, more="") -%}
query('select ' || array_to_string([format(
        if(({{ wanted }})[i] is null, $$if((select bool_or('id' in [lower(c) for c in names]) from {{ headers }}), cells[{}], '1')$$, 'cells[{}]'), i)
        || ' as ' || {{ quoted("c") }}
    for c, i in {{ spelled(wanted) }} if list_position([lower(n) for n in {{ spelled(wanted) }}], lower(c)) = i], ', ')
    || '{{ more }} from {{ rows }}')
{%- endmacro %}

{# Where semicolons part the cells, a comma may be a decimal mark. #}
{% macro csv(name, path, wanted, has_ids) %}
{{ delimited(name, path, wanted, spelled(wanted), has_ids) }}
{% set commas = ", (select bool_or(mark = '';'') from %s) as __decimal_commas" % t[name ~ "_headers"] %}
{{ guarded(name, named(t[name ~ "_data"], t[name ~ "_headers"], wanted, commas), ["select arg_min(fault, (rank, fault)) from %s as faults(rank, fault)" % t[name ~ "_faults"]]) }}
{% endmacro %}

{# Only a list of patterns, which has one column, may be empty. #}
{% macro json(name, path, wanted) %}
{% set v = name ~ "_" %}
{% call table(v ~ "rows") %}
{{ objects("read_json_objects(%s, format := 'auto', hive_partitioning := false)" % path, spelled(wanted)) }}
{% endcall %}
{% call table(v ~ "headers") %}
{{ key_names(t[v ~ "rows"]) }}
{% endcall %}
{{ guarded(name, named(t[v ~ "rows"], t[v ~ "headers"], wanted), [
    "select file || ' is empty.' from glob(%s) anti join %s using (file) where len(%s) > 1" % (path, t[v ~ "headers"], wanted),
    column_faults(t[v ~ "headers"], wanted, everywhere=true),
]) }}
{% endmacro %}

{# The folders above a glob's files. Where only some folders may be listed, as in a bucket, those that a table's layout points to. #}
{% macro folders(path) -%}
[f for f in [left({{ path }}, i) for i in range(len({{ path }}) + 1) if i = 0 or {{ path }}[i] in ('/', '\')] || ['../', '../../', '../../../']
    if if({{ path }} like '%://%' or not current_setting('enable_external_access'),
        regexp_matches({{ path }}[len(f) + 1:], '^([^/]*[*=]|data/)') and starts_with({{ path }}, f) and f <> '',
        starts_with({{ path }}, f) and f <> '' or not regexp_matches({{ path }}, '^([/~]|\.\.|\w:)'))]
{%- endmacro %}

{% macro parquet(name, path, wanted) %}
{% call view(name ~ "_rows") %}
from read_parquet({{ path }}, union_by_name := true, hive_partitioning := false)
{% endcall %}
{{ guarded(name, t[name ~ "_rows"], [lake_faults(logs_in(folders(path)), "glob(%s)" % path), parquet_faults(path, spelled(wanted))]) }}
{% endmacro %}

{% macro folder(name, path, wanted) %}
{% set inside = "[rtrim(%s, '/*') || '/']" % path %}
{{ guarded(name, named("(select []::varchar[] as cells)", "(select ['id'] as names)", wanted), [
    lake_faults(logs_in(inside)),
    "select %s || ' is not a CSV, JSON or Parquet file. Name the files of a folder with a glob, such as logs/*.csv'" % path,
]) }}
{% endmacro %}

{# Defines the view `name` over the table, CTE or file that the argument `parameter` names. Text files are read as text. #}
{% macro source(name, parameter, wanted, has_ids) %}
{% set path = "(%s::varchar)" % parameter %}
{{ csv(name ~ "_csv", path, wanted, has_ids) }}
{{ json(name ~ "_json", path, wanted) }}
{{ parquet(name ~ "_parquet", path, wanted) }}
{{ folder(name ~ "_folder", path, wanted) }}
{% call view(name) %}
from query_table(case
    when {{ is_csv(path) }} then '{{ t[name ~ "_csv"] }}'
    when {{ is_json(path) }} then '{{ t[name ~ "_json"] }}'
    when regexp_matches({{ path }}, '(?i)\.parquet$') then '{{ t[name ~ "_parquet"] }}'
    when regexp_matches({{ path }}, '^[^"]*/[^."]*$') then '{{ t[name ~ "_folder"] }}'
    else {{ path }}
end)
{% endcall %}
{% endmacro %}
