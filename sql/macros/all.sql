{# Every macro, in the order of seq_help(). `define` is in seqmine_sql/macros.py. #}
{% include "macros/mining.sql" %}
{% include "macros/analysis.sql" %}
{% include "timeseries/macros.sql" %}

{% call define("seq_help", [], "Lists these macros, with an example of each.", "from seq_help();") %}
select * from (values
{% for macro in defined %}
    ({{ macro.name | literal }}, {{ macro.summary | literal }}, {{ macro.example | literal }}),
{% endfor %}
    ('seq_help', 'Lists these macros, with an example of each.', 'from seq_help();')
) as help(macro, summary, example)
{% endcall %}
