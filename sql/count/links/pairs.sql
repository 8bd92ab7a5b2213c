{# Pass 2, straight from the data: C2 is never built. A row of pair_counts is the large pattern "symbol, then code".
   Two symbols meet once, and both of their orders are counted: that halves the rows and the groups. #}
{% from "bits.sql" import bit, high, low, pack %}
{% from "pattern.sql" import min_count, witness with context %}

{% call view("both_ways") %}
select {{ pack("a.symbol", "b.symbol") }} as pair,
    sum(cast(b.last >= a.after as int)) as forth, sum(cast(a.last >= b.after as int)) as back,
    {{ witness("case when b.last >= a.after then " ~ bit("a.seat") ~ " end") }} as forth_witness,
    {{ witness("case when a.last >= b.after then " ~ bit("a.seat") ~ " end") }} as back_witness
from {{ t.extents }} as a
join {{ t.extents }} as b on b.seat = a.seat
where b.symbol - a.symbol >= 0 and {{ o.max_steps }} > 1 and {{ part("a.symbol") }}
group by 1
{% endcall %}

{% call table("pair_counts") %}
select case when way = 0 then {{ high("pair") }} else {{ low("pair") }} end as symbol,
    2 * case when way = 0 then {{ low("pair") }} else {{ high("pair") }} end as code,
    cast(case when way = 0 then forth else back end as bigint) as support_count,
    case when way = 0 then forth_witness else back_witness end as witness
from {{ t.both_ways }} as both_ways, (values (0), (1)) as ways(way)
where greatest(forth, back) >= {{ min_count() }}
    and case when way = 0 then forth when {{ high("pair") }} < {{ low("pair") }} then back end >= {{ min_count() }}
{% endcall %}
