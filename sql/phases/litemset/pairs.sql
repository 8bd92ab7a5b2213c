{# The large item sets of two, straight from the data. Only two items that both recur can meet twice in one sequence. #}
{% from "count/links/tally.sql" import counter, fields, pair_counts with context %}
{% from "count/shards.sql" import same_shard with context %}
{{ fields() }}

{% call view("meetings") %}
select a.symbol as a, b.which, b.one, a.seat, a.repeated and b.repeated as repeated
from {{ t.occurrences }} as a
join (select *, {{ counter("symbol") }} from {{ t.occurrences }} as b) as b
    on b.position = a.position{{ same_shard("b", "a") }}
where b.symbol - a.symbol > 0 and {{ part("a.symbol") }}
{% endcall %}

{{ pair_counts(same_step=true, repeats=true) }}
