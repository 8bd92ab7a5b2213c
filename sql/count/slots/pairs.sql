{# Pass 2, straight from the data: C2 is never built. A row of pair_counts is the large pattern "symbol, then code". #}
{% from "count/shards.sql" import same_shard with context %}
{% from "count/slots/tally.sql" import tally with context %}
{% from "pattern.sql" import min_count with context %}

{% call view("hits") %}
select e.node >> 1 as symbol, 2 * h.symbol + e.node % 2 as code, h.block, h.seat_bit
from {{ t.reach }} as e
join {{ t.holds }} as h on h.word = e.word{{ same_shard("h", "e") }}
where (e.mask & h.mask) <> 0 and (e.node % 2 = 0 or 2 * h.symbol > e.node)
    and (e.node % 2 = 1 or {{ option.max_steps }} > 1) and {{ part("(e.node >> 1)") }}
{% endcall %}

{% call table("pair_counts") %}
select * from ({{ tally(t.hits, "symbol, code") }}) as tally where support_count >= {{ min_count() }}
{% endcall %}
