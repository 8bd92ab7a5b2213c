{# Pass 2 under a max_gap. Only a symbol that recurs can make a pair twice in one sequence. #}
{% from "count/links/tally.sql" import counter, fields, pair_counts with context %}
{% include "count/links/nearby.sql" %}
{{ fields() }}

{% call view("meetings") %}
select a, {{ counter("b") }}, seat, repeated
from {{ t.successions }} as s
where {{ o.max_steps }} > 1 and {{ part("a") }}
{% endcall %}

{{ pair_counts(repeats=true) }}
