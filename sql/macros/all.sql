{# Every macro, in the order of seq_help(). `define` is in seqmine_sql/runtime/macros.py. #}
{% include "macros/mining.sql" %}
{% include "macros/significant.sql" %}
{% include "macros/analysis.sql" %}
{% for method in timeseries %}
{% include "timeseries/%s.sql" % method %}
{% endfor %}

{% call define("seq_help", [], none, "Lists these macros, with an example of each.", "from seq_help();") %}
select * from (values
{% for macro in defined if macro.example %}
    ({{ macro.name | literal }}, {{ macro.summary | literal }}, {{ macro.example | literal }}),
{% endfor %}
    ('seq_help', 'Lists these macros, with an example of each.', 'from seq_help();')
) as help(macro, summary, example)
{% endcall %}
