{# From events: each occurrence of a symbol in a sequence, once.
   Its spot stands for "the nth occurrence, in this block". `after` is the first position that may follow it. #}
{% call table("occurrences") %}
select seat, symbol, position, position + 1 as after, previous, base + cast(nth as int) as spot, is_last
from (
    select seat, base, symbol, position,
        dense_rank() over repeats as nth,
        lag(position) over repeats as previous,
        position = max(position) over (
            partition by seat, symbol order by position rows between unbounded preceding and unbounded following
        ) as is_last
    from {{ t.events }} as events
    window repeats as (partition by seat, symbol order by position)
) as numbered
where previous is null or previous < position
{% endcall %}

{% call when(on.min_gap) %}
{% call table("occurrences") %}
select o.seat, o.symbol, o.position, l.after, o.previous, o.spot, o.is_last
from {{ t.occurrences }} as o
join {{ t.limits }} as l on l.position = o.position
{% endcall %}
{% endcall %}
