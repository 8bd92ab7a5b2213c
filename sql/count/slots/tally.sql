{# Counts the sequences among `hits`, rows of (keys, block, seat_bit), by key. Import this `with context`. #}

{% macro tally(hits, keys) -%}
select {{ keys }}, cast(sum(n) as bigint) as support_count, case when {{ option.witnessed }} then bit_xor(seats) end as witness
from (
    select {{ keys }},
        case when block < 0 then count(*) else bit_count(bit_or(seat_bit)) end as n,
        case when block < 0 then bit_xor(seat_bit) else bit_or(seat_bit) end as seats
    from {{ hits }} as hits
    group by {{ keys }}, block
) as blocks
group by {{ keys }}
{%- endmacro %}
