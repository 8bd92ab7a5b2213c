{# From the large pairs "a, then b": in the sequences of `mask`, the first b after the a at `spot`
   is at `next_spot`. Also the ends of L1, where every pattern begins. #}
{% from "bits.sql" import bit, pack %}
{% from "pattern.sql" import min_count with context %}

{% call table("pairs") %}
select link, prefix as a, cast(code // 2 as int) as b
from {{ t.large }} as large
where code % 2 = 0 and support_count >= {{ min_count() }}
{% endcall %}

{# A b is the first one from each position since the previous b. Listing those positions makes an
   equi-join that is linear in the length of a sequence. #}
{% call table("links") %}
select {{ pack("p.link", "a.spot") }} as link_key, b.spot as next_spot, bit_or({{ bit("a.seat") }}) as mask
from (
    select b.symbol, b.spot, unnest(generate_series(coalesce(b.previous, s.start) + 1, b.position)) as position
    from {{ t.occurrences }} as b
    join {{ t.seats }} as s on s.seat = b.seat
    where b.symbol in (select b from {{ t.pairs }} as pairs)
) as b
join {{ t.occurrences }} as a on a.after = b.position
join {{ t.pairs }} as p on {{ pack("p.a", "p.b") }} = {{ pack("a.symbol", "b.symbol") }}
where a.symbol in (select a from {{ t.pairs }} as pairs)
group by 1, 2
{% endcall %}

{% call table("ends") %}
select symbol as node, spot, bit_or({{ bit("seat") }}) as mask
from {{ t.occurrences }} as o
where previous is null
group by symbol, spot
{% endcall %}
