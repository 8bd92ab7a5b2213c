{# A macro's reading of CSV files. Import this `with context`.

   A macro cannot look at a file before it sets read_csv's options, and DuckDB's sniffer guesses silently. So there is
   a reader for each delimiter and a few widths, and the top lines of a file decide which of them runs. #}
{% from "input/files/faults.sql" import column_faults, totals_faults %}
{% from "input/files/header.sql" import MARKS, WITHIN_ROWS, headers %}

{% set WIDTHS = [8, 64, 512] %}
{% set EACH_MARK = "string_split('%s', '')" % MARKS | join %}
{% set QUOTED_CELL = ' ?"([^"]|"")*" *' %}

{# Keeps the first rows of each file. Of a glob, that takes reading them all. #}
{% macro top_only(path) -%}
qualify lag(file, {{ WITHIN_ROWS }}) over () is distinct from file limit if(regexp_matches({{ path }}, '[*?[]'), null, {{ WITHIN_ROWS }})
{%- endmacro %}

{# Without `new_line`, a lenient reader takes a CR for a CRLF if the first line has one, and loses a character. #}
{% macro lines(path) -%}
(select filename as file, row_number() over () as number, line from read_csv({{ path }},
    auto_detect := false, delim := '', quote := '', escape := '', strict_mode := false, new_line := '\n', columns := {line: 'varchar'})
    where line is not null)
{%- endmacro %}

{# A row is (file, number, mark, room, cells), where a cell that the row lacks is null and an empty one is not.
   The readers are lenient, to pass titles and mixed line ends, and since those for the wrong delimiter start too.
   So `faults` has to find what they let slip. Bad UTF-8 or a line that is too long stops the reader of `lines`. #}
{% macro readers(path, layouts, clause="") -%}
query(array_to_string([format($$(from (
        select filename as file, row_number() over () as number, '{1}' as mark, {2} as room, [*columns(*)] as cells
        from read_csv('{0}', auto_detect := false, delim := '{1}', quote := '"', escape := '"', strict_mode := false, parallel := false,
            new_line := '\n', ignore_errors := true, null_padding := true, nullstr := chr(10), allow_quoted_nulls := false, columns := struct_pack({3}))
    ) where (select bool_or(mark = '{1}' and room = {2}) from {{ layouts }}) {{ clause }})$$,
    replace({{ path }}, '''', ''''''), c[1], c[2:], array_to_string(['c' || i || ' := ''varchar''' for i in range(c[2:]::int)], ', '))
    for c in flatten([[m || n for n in {{ WIDTHS }}] for m in {{ EACH_MARK }}])], ' union all '))
{%- endmacro %}

{# Defines `name`_headers(file, names), `name`_data(cells) with the wanted cells, and `name`_faults(rank, fault). #}
{% macro delimited(name, path, wanted, spelled, has_ids) %}
{% set v = name ~ "_" %}
{% call table(v ~ "splits") %}
select *, string_split(replace(line, '"', ''), mark) as cells, len(string_split(regexp_replace(line, '"[^"]*"', '', 'g'), mark)) as n_cells
from (from {{ lines(path) }} {{ top_only(path) }}), unnest({{ EACH_MARK }}) as marks(mark)
{% endcall %}
{% call table(v ~ "layouts") %}
select file, mark, coalesce([n for n in {{ WIDTHS }} if n > n_cells][1], {{ WIDTHS[-1] }}) as room
from ({{ headers(t[v ~ "splits"], wanted) }})
    join (select file, mark, max(n_cells) as n_cells from {{ t[v ~ "splits"] }} group by all) using (file, mark)
{% endcall %}
{% call view(v ~ "top") %}
from {{ readers(path, t[v ~ "layouts"], top_only("'{0}'")) }} semi join {{ t[v ~ "layouts"] }} using (file, mark, room)
{% endcall %}
{% call table(v ~ "headers") %}
select *, [list_position([lower(n) for n in names], lower(trim(c))) for c in {{ spelled }}] as positions
from ({{ headers(t[v ~ "top"], wanted) }}) join {{ t[v ~ "layouts"] }} using (file, mark)
{% endcall %}
{# The lines with a comma for their delimiter, and one at their end. A line with an odd quote may be part of a longer cell. #}
{% set with_commas %}if(mark = ',', line, replace(replace(line, ',', '.'), mark, ',')) || ','{% endset %}
{% call table(v ~ "files") %}
select file, count(*) as n_lines, sum(strlen(line)) as n_bytes,
    bool_or(case when contains(line, '"') then not regexp_full_match({{ with_commas }}, '(({{ QUOTED_CELL }}|[^",]*),)*') end) as is_odd
from {{ lines(path) }} join {{ t[v ~ "layouts"] }} using (file)
group by file
{% endcall %}
{% call table(v ~ "rows") %}
select file, r.number, [nullif(trim(r.cells[i]), '') for i in positions] as cells,
    r.number > h.number and case when trim(r.cells[1]) <> '' then true else trim(array_to_string(r.cells, '')) <> '' end as is_data,
    case when case when r.cells[width] is null or r.cells[room] is not null then true
        when r.cells[len(names) + 1] is not null then trim(array_to_string(r.cells[len(names) + 1:], '')) <> '' end
    then replace(array_to_string(r.cells, chr(31)), chr(31), mark) end as ragged,
    case when is_odd then len(regexp_extract_all('"' || array_to_string(r.cells, '"') || '"', '[^\r\n]+')) else 1 end as n_lines
from {{ readers(path, t[v ~ "layouts"]) }} as r
    join (from {{ t[v ~ "headers"] }} join {{ t[v ~ "files"] }} using (file)) as h using (file, mark, room)
{% endcall %}
{% call view(v ~ "data") %}
select *, cells[1] as id from {{ t[v ~ "rows"] }} where is_data
{% endcall %}
{% call view(v ~ "faults") %}
select 1, file || ' is empty.' from glob({{ path }}) anti join {{ t[v ~ "layouts"] }} using (file)
union all
select 1, file || ' has over {{ WIDTHS[-1] - 1 }} columns. Read it through a view.' from {{ t[v ~ "headers"] }} where len(names) = {{ WIDTHS[-1] }}
union all
select 2, file || ' has a quote that is not closed or not doubled.'
from {{ lines(path) }} join {{ t[v ~ "layouts"] }} using (file)
where contains(line, '"') and (select bool_or(is_odd) from {{ t[v ~ "files"] }})
group by file
having not regexp_full_match(string_agg({{ with_commas }}, '' order by number), '(({{ QUOTED_CELL }}|([^", ]| [^",])[^,]*| ?),)*')
union all
select 3, * from ({{ column_faults(t[v ~ "headers"], wanted, everywhere=true) }})
union all
select 4, format('A row of {} has more or fewer fields than the header: {}', file, left(ragged, 100)) from {{ t[v ~ "data"] }} where ragged is not null
union all
select 5, file || ' has a row longer than 2,000,000 bytes.'
from {{ t[v ~ "files"] }} as f join read_blob({{ path }}) on filename = file
    left join (select file, sum(n_lines) as n_read from {{ t[v ~ "rows"] }} group by file) using (file)
where n_read <> n_lines or size > n_bytes + 4 * n_lines + 2000000
union all
select 6, * from ({{ totals_faults("%s where %s" % (t[v ~ "data"], has_ids)) }})
{% endcall %}
{% endmacro %}
