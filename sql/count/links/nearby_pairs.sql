{# Pass 2 under a max_gap. Only a symbol that recurs can make a pair twice in one sequence. #}
{% from "count/links/nearby.sql" import nearby with context %}
{% from "count/links/tally.sql" import counter, fields, pair_counts with context %}
{{ fields() }}

{% call view("firsts") %}
select * from {{ t.occurrences }} as o where {{ option.max_steps }} > 1 and {{ part("symbol") }}
{% endcall %}

{% call view("meetings") %}
select symbol as a, {{ counter("b") }}, seat, repeated or b_repeated as repeated
from ({{ nearby(t.firsts, t.occurrences, "b.repeated as b_repeated") }}) as successions
{% endcall %}

{{ pair_counts(repeats=true) }}
