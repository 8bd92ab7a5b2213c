{# Pass 2 under a max_gap, straight from `occurrences`, as pair_counts (tally.sql).
   Only a symbol that recurs can make a pair twice in one sequence. #}
{% hands_on pair_counts %}
{% from "count/links/nearby.sql" import nearby with context %}
{% from "count/links/tally.sql" import counter, tally with context %}

{% call view("firsts") %}
select * from {{ t.occurrences }} as occurrences where {{ option.max_steps }} > 1 and {{ in_batch("symbol") }}
{% endcall %}

{% call tally(repeats=true) %}
select a.symbol as a, {{ counter("b.symbol") }}, a.customer, a.repeated or b.repeated as repeated
from {{ nearby(t.firsts, t.occurrences) }}
{% endcall %}
