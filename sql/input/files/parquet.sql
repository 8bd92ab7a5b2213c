{# What is wrong with a set of Parquet files. `paths` and `wanted` are SQL for lists of text. #}
{% from "input/files/faults.sql" import column_faults %}

{# DuckDB casts a column to a type that all the files fit, which may round its values or turn them into text.
   So the types must be of one family, within which casts are exact. A row is (fault). #}
{% macro parquet_faults(paths, wanted) -%}
with nodes as (
    {# A schema lists its tree depth first, so a column starts where fewer nodes are due than ever before. #}
    select *, sum(coalesce(num_children, 0) - 1) over (partition by file_name order by column_id) - coalesce(num_children, 0) as due
    from parquet_schema({{ paths }})
    where column_id > 0
),
fields as (
    select file_name as file, name, duckdb_type as type, column_id from nodes
    qualify due < coalesce(min(due) over (partition by file order by column_id rows unbounded preceding exclude current row), 0)
),
{# Whole numbers that a float holds exactly, as in a file that pandas wrote without a gap in the column. #}
small as (
    select file_name as file, split_part(path_in_schema, ', ', 1) as name, 'DOUBLE' as fits
    from parquet_metadata({{ paths }})
    group by all
    having bool_and((greatest(abs(try_cast(stats_min_value as double)), abs(try_cast(stats_max_value as double))) < 2 ** 53) is true)
),
families as (
    select *, case
        when regexp_matches(type, '^(DATE|TIMESTAMP|TIMESTAMP_NS)(\[|$)') then 'TIMESTAMP'
        when regexp_matches(type, '^\w*INT') and bool_or(type like 'DOUBLE%') over (partition by lower(name)) then coalesce(fits, type)
        when regexp_matches(type, '^(\w*INT|DECIMAL\((\d|1[0-8]),)') then 'EXACT'
        else regexp_replace(rtrim(type, '[]'), '^DECIMAL\(\d+', 'DECIMAL(')
    end || regexp_extract(type, '(\[\])*$') as family
    from fields left join small using (file, name)
    where lower(trim(name)) in [lower(trim(c)) for c in {{ wanted }}] and type not like '"NULL"%'
)
({{ column_faults("(select file, list(name order by column_id) as names from fields group by file)", wanted) | indent(4) }})
union all
select format('The column ''{}'' is {} in {}, but {} in {}. Cast it to one type in a query or a view.', min(name),
    arg_min(type, family), arg_min(file, family), arg_max(type, family), arg_max(file, family))
from families
group by lower(name)
having min(family) <> max(family)
{%- endmacro %}
