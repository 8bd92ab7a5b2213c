{# The support of each candidate item set: sequences, not transactions. #}
{% from "bits.sql" import pack %}
{% from "count/blocks.sql" import block_of, seat_bit, support, witness with context %}
{% from "count/shards.sql" import same_shard, shard_of with context %}

{% call view("counts") %}
select id, {{ support("mask") }} as support_count, {{ witness("mask") }} as witness
from (
    select c.id, bit_or({{ seat_bit("h.seat") }}) as mask
    from {{ t.holders }} as h
    join {{ t.candidates }} as c on c.prefix = h.node
    join (select * from {{ t.occurrences }} as o where symbol in (select code >> 1 from {{ t.candidates }} as candidates)) as o
        on {{ pack("o.position", "2 * o.symbol + 1") }} = {{ pack("h.position", "c.code") }}{{ same_shard("o", "h") }}
    group by c.id, {{ block_of("h.seat") }}{{ shard_of("h") }}
) as blocks
group by id
{% endcall %}
