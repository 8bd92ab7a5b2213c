{# Under a max_gap: each occurrence a, with each occurrence b that may follow it. #}
{% from "count/shards.sql" import same_shard, shard_of with context %}

{% call view("successions") %}
select a.seat, a.symbol as a, a.spot, b.symbol as b, b.spot as next_spot, a.repeated or b.repeated as repeated{{ shard_of("a") }}
from (
    select seat, symbol, spot, repeated{{ shard_of("a") }}, cast(unnest(generate_series(after, upto)) as int) as position
    from {{ t.occurrences }} as a
) as a
join (select * from {{ t.occurrences }} as b where symbol > 0) as b on b.position = a.position{{ same_shard("b", "a") }}
{% endcall %}
