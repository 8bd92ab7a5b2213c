{# The large item sets of two, straight from the data, as rows of pair_counts. #}
{% from "bits.sql" import bit, word %}
{% from "pattern.sql" import min_count, witness with context %}

{% call table("pair_counts") %}
select symbol, 2 * other + 1 as code, count(*) as support_count, {{ witness(bit("seat")) }} as witness
from (
    select distinct a.symbol, b.symbol as other, a.seat
    from {{ t.occurrences }} as a
    join {{ t.occurrences }} as b on b.position = a.position
    where b.symbol - a.symbol > 0 and {{ part("a.symbol") }}
) as together
group by symbol, other
having count(*) >= {{ min_count() }}
{% endcall %}
