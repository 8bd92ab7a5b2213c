{# Reads DuckDB's catalog. A row is one of the user's tables or views.
   They come in the order in which a name finds them: temporary ones hide the rest. #}
select *, in_search_path(database_name, schema_name) as in_search_path
from (
    select database_name, schema_name, table_name, null as definition from duckdb_tables()
    union all
    select database_name, schema_name, view_name, coalesce(sql, '') from duckdb_views() where not internal
)
order by database_name <> 'temp', database_name <> current_database(), database_name, schema_name, table_name
