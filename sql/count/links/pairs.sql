{# Pass 2, straight from the data: C2 is never built. A row of pair_counts is the large pattern
   "symbol, then code". The first a and the last b decide whether b follows a. #}
{% from "bits.sql" import bit, pack, word %}
{% from "pattern.sql" import min_count, witness with context %}

{% call table("pair_counts") %}
select a.symbol, 2 * b.symbol as code, count(*) as support_count, {{ witness(bit("a.seat")) }} as witness
from {{ t.occurrences }} as a
join {{ t.occurrences }} as b on b.seat = a.seat
where a.previous is null and b.is_last and b.position - a.after >= 0 and {{ o.max_steps }} > 1 and {{ part("a.symbol") }}
group by a.symbol, b.symbol
having count(*) >= {{ min_count() }}
{% endcall %}
