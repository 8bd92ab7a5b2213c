{# Pass 2, straight from the data: C2 is never built. #}
{% from "count/links/tally.sql" import counter, fields, pair_counts with context %}
{% from "count/shards.sql" import same_shard with context %}
{{ fields() }}

{% call view("meetings") %}
select a.symbol as a, b.which, b.one, a.seat
from {{ t.extents }} as a
join (select *, {{ counter("symbol") }} from {{ t.extents }} as b) as b
    on b.seat = a.seat and b.last >= a.after{{ same_shard("b", "a") }}
where {{ option.max_steps }} > 1 and {{ part("a.symbol") }}
{% endcall %}

{{ pair_counts() }}
