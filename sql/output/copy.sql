{# Writes an answer to a file. The table and spmf formats are one column of ready lines, named by their heading. #}
copy (
{{ select }}
) to {{ path | literal }} (
{% if form == "parquet" %}
    format parquet,
{% elif form == "json" %}
    format json,
{% elif form in ("csv", "tsv") %}
    format csv, header true, delimiter {{ "','" if form == "csv" else "'\\t'" }},
{% else %}
    format csv, header {{ header | literal }}, quote '', escape '',
{% endif %}
{% if form != "parquet" %}
    compression {{ "gzip" if gzipped else "none" }},
{% endif %}
    use_tmp_file false
)
