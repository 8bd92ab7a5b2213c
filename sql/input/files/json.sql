{# The driver's queries on JSON Lines files, or arrays of objects. A row is one object. #}
{% from "input/files/faults.sql" import column_faults %}
{% from "input/files/objects.sql" import key_names, objects %}

{% macro arguments(files) -%}
[{{ files | map(attribute="sql") | join(", ") }}], format = 'auto', hive_partitioning = false, compression = {{ files[0].compression }}
{%- endmacro %}

{# Without `columns`, their types are judged from every row of every file. #}
{% macro typed(files, columns) -%}
select * from read_json(
    {{ arguments(files) }}, records = true, case_insensitive_keys = true,
{% if columns %}
    columns = { {% for name, kind in columns.items() %}{{ name | literal }}: {{ kind | literal }}{{ ", " if not loop.last }}{% endfor %} }
{% else %}
    sample_size = -1, maximum_sample_files = -1, map_inference_threshold = -1, field_appearance_threshold = 0
{% endif %}
)
{%- endmacro %}

{% macro any_null(rows) %}select 1 from (select columns(*) is null from {{ rows }}) where greatest(*columns(*)) limit 1{% endmacro %}

{% macro as_text(files, names) %}{{ objects("read_json_objects(%s)" % arguments(files), names) }}{% endmacro %}

{% macro key_faults(rows, wanted) %}{{ column_faults("(%s)" % key_names(rows), wanted) }}{% endmacro %}

{# Has a row if a float would not print a number's own digits. #}
{% macro digits(number) %}trim(regexp_replace({{ number }}, '[eE].*|\D', '', 'g'), '0'){% endmacro %}
{% macro rounded(rows, position) -%}
select 1
from (select unnest(regexp_extract_all(cells[{{ position }}], '[\d.]{16}[-+.\deE]*')) as number from {{ rows }} where strlen(cells[{{ position }}]) > 15)
where {{ digits("number") }} <> {{ digits("number::double::varchar") }} or abs(number::double) >= 2 ** 53 and not regexp_matches(number, '[eE]')
limit 1
{%- endmacro %}

{% macro from_text(rows, columns) -%}
select
{% for name, kind in columns.items() %}
    cast(cells[{{ loop.index }}]{{ "::json" if kind[-1] in "])" }} as {{ kind }}) as {{ name | identifier }}{{ "," if not loop.last }}
{% endfor %}
from {{ rows }}
{%- endmacro %}
