{# Pass 2, straight from the data: C2 is never built. A row of pair_counts is the large pattern "symbol, then code". #}
{% from "bits.sql" import bit, high, low, pack %}
{% from "count/shards.sql" import same_shard with context %}
{% from "pattern.sql" import min_count, witness with context %}

{% call table("pair_counts") %}
select {{ high("pair") }} as symbol, 2 * {{ low("pair") }} as code, count(*) as support_count,
    {{ witness(bit("seat")) }} as witness
from (
    select {{ pack("a.symbol", "b.symbol") }} as pair, a.seat
    from {{ t.extents }} as a
    join {{ t.extents }} as b on b.seat = a.seat and b.last >= a.after{{ same_shard("b", "a") }}
    where {{ o.max_steps }} > 1 and {{ part("a.symbol") }}
) as meetings
group by pair
having count(*) >= {{ min_count() }}
{% endcall %}
