{# Links within a step, from the holders of the litemsets: from an occurrence of the prefix's last item
   to the first transaction, there or later, that includes the whole litemset. #}
{% from "bits.sql" import bit, pack %}

{% call table("links") %}
select {{ pack("2 * node + 1", "from_spot") }} as link_key, spot as next_spot, bit_or({{ bit("seat") }}) as mask
from (
    select node, seat, spot, unnest(generate_series(previous + 1, from_spot)) as from_spot
    from (
        select h.node, h.seat, h.spot, h.from_spot,
            coalesce(lag(h.from_spot) over (partition by h.node, h.seat order by h.from_spot), s.base) as previous
        from {{ t.holders }} as h
        join {{ t.seats }} as s on s.seat = h.seat
    ) as stretches
) as origins
group by 1, 2
{% endcall %}
