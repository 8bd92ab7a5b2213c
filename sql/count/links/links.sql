{# From the large pairs "a, then b": in the sequences of `mask`, the first b after the a at the spot
   of `link_key` is at `next_spot`. Under a max_gap, every b in reach has a link.
   Also the ends of L1, where every pattern begins. #}
{% from "bits.sql" import pack %}
{% from "count/blocks.sql" import block_of, seat_bit with context %}
{% from "count/links/nearby.sql" import nearby with context %}
{% from "count/planner.sql" import streamed with context %}
{% from "count/shards.sql" import same_shard, shard_of with context %}
{% from "pattern.sql" import min_count with context %}
{% include "count/links/spots.sql" %}

{# `cell` is a pair as one small number, which DuckDB looks up in an array. #}
{% call view("grid") %}
select coalesce(max(code >> 1), 0) as width from {{ t.large }} as large
{% endcall %}
{% set width = "cast(%s as bigint)" % scalar("grid", "width") %}

{% call table("pairs") %}
select link, prefix as a, code >> 1 as b, prefix * {{ width }} + (code >> 1) as cell
from {{ t.large }} as large
where code % 2 = 0 and support_count >= {{ min_count() }}
{% endcall %}

{% call view("firsts") %}
select *, symbol * {{ width }} as row_start, {{ seat_bit("seat") }} as seat_bit
from {{ t.occurrences }} as o where symbol in (select a from {{ t.pairs }} as pairs)
{% endcall %}

{% call view("seconds") %}
select * from {{ t.occurrences }} as o where symbol in (select b from {{ t.pairs }} as pairs)
{% endcall %}

{# A b is the first one from each position since the previous b. Listing those positions makes an
   equi-join that is linear in the length of a sequence. #}
{% call view("successions") %}
select a.*, b.symbol as b, b.spot as next_spot
from (
    select b.symbol, b.spot{{ shard_of("b") }}, cast(unnest(generate_series(coalesce(b.previous, s.start + 1) + 1, b.position)) as int) as position
    from {{ t.seconds }} as b
    join {{ t.seats }} as s on s.seat = b.seat{{ streamed() }}
) as b
join {{ t.firsts }} as a on a.after = b.position{{ same_shard("a", "b") }}
{% endcall %}

{% call when(on.contiguous) %}
{% call view("successions") %}
{{ nearby(t.firsts, t.seconds, "b.spot as next_spot") }}
{% endcall %}
{% endcall %}

{% call table("links") %}
select {{ pack("p.link", "s.spot") }} as link_key, s.next_spot, bit_or(s.seat_bit) as mask,
    case when {{ option.contiguous }} then {{ block_of("min(s.seat)") }} end as block{{ shard_of("s") }}
from {{ t.successions }} as s
join {{ t.pairs }} as p on p.cell = s.row_start + s.b
group by p.link, s.spot, s.next_spot{{ shard_of("s") }}
{% endcall %}

{# Advancing keeps this order, so the rows of one pattern stay together and its look-ups stay in the cache. #}
{% call table("ends") %}
select symbol as node, spot, bit_or({{ seat_bit("seat") }}) as mask{{ shard_of("o") }}
from {{ t.occurrences }} as o
where (previous is null or {{ option.contiguous }}) and symbol in (select prefix from {{ t.large }} as large)
group by symbol, spot{{ shard_of("o") }}
order by symbol
{% endcall %}
