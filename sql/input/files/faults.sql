{# What can be wrong with files of any format. Each query gives a row (fault) for each message. #}

{# Reads headers(file, names). A column that is missing `everywhere` is otherwise left for the caller to report. #}
{% macro column_faults(headers, wanted, everywhere=false) -%}
select case
    when copies > 1 then format('{} has two columns named ''{}''. Rename one.', file, name)
    else format('There is no column ''{}'' in {}. Its columns are: {}.', name, file, array_to_string(names, ', '))
end as fault
from (
    select *, len([c for c in names if lower(trim(c)) = lower(trim(name))]) as copies
    from {{ headers }}, unnest({{ wanted }}) as given(name)
    where name is not null
)
{{ "where copies <> 1" if everywhere else "qualify copies <> 1 and max(copies) over (partition by name) > 0" }}
{%- endmacro %}

{% macro is_total(id) -%}
{{ id }} in ('total', 'totals', 'grand total', 'sum', 'Total', 'Totals', 'Grand total', 'Grand Total', 'Sum', 'TOTAL', 'TOTALS', 'GRAND TOTAL', 'SUM')
{%- endmacro %}

{# Reads rows(file, number, id). A spreadsheet's totals are a file's last row, and its only one with such an id. #}
{% macro totals_faults(rows) -%}
select format('The last row of {}, ''{}'', is a totals row, not a sequence. Remove it.', file, min(total)) as fault
from (select file, number, case when {{ is_total("id") }} then id end as total from {{ rows }})
group by file
having min(number) filter (total is not null) = max(number)
{%- endmacro %}

{# Only the log of a Delta or Iceberg table says which rows of its Parquet files still count. #}
{% set LOGS = ["_delta_log/*", "metadata/*.metadata.json"] %}

{# `folders` is SQL for a list of globs, each with its last slash. #}
{% macro logs_in(folders) %}glob(flatten([[f || c for c in {{ LOGS | literal }}] for f in {{ folders }}])){% endmacro %}

{# Reads the paths of such `logs`. If they were found by wildcards, `files`(file) says which of the tables are read. #}
{% macro lake_faults(logs, files=none) -%}
select format('{} is {} table, whose Parquet files also hold deleted rows. Read it through a query or a view.',
    coalesce(nullif(rtrim(root, '/\'), ''), 'The current folder'), if(log like '%.metadata.json', 'an Iceberg', 'a Delta')) as fault
from (select log, regexp_replace(log, '(_delta_log|metadata)[/\\][^/\\]*$', '') as root from {{ logs }} as logs(log))
{% if files %}
where regexp_full_match(root, '[./\\]*') or exists (from {{ files }} where starts_with(file, root))
{% endif %}
{%- endmacro %}
