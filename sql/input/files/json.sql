{# Reads JSON Lines files, or arrays of objects. A row is one object.
   Without `columns`, their types are judged from every row of every file. #}
select * from read_json(
    [{{ files | map(attribute="sql") | join(", ") }}],
    format = 'auto', records = true, hive_partitioning = false, compression = {{ files[0].compression }},
{% if columns %}
    columns = { {% for name, kind in columns.items() %}{{ name | literal }}: {{ kind | literal }}{{ ", " if not loop.last }}{% endfor %} }
{% else %}
    sample_size = -1, maximum_sample_files = -1, map_inference_threshold = -1, field_appearance_threshold = 0
{% endif %}
)
