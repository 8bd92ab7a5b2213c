{# From `events`: each occurrence of a symbol in a sequence, once. `nth` counts them from 1, but is 0 for an only one.
   `previous` is the position of the one before, and `after` the first position that may follow it. #}
{% hands_on occurrences %}

{% call view("occurrences") %}
select customer, symbol, position, position + 1 as after, previous,
    case when previous is null and next is null then 0 else cast(nth as int) end as nth
from (
    select customer, symbol, position,
        dense_rank() over repeats as nth, lag(position) over repeats as previous, lead(position) over repeats as next
    from {{ t.events }} as events
    window repeats as (partition by customer, symbol order by position)
) as numbered
where previous is null or previous < position
{% endcall %}

{% call when(on.timed) %}
{% call view("occurrences") %}
select untimed.customer, untimed.symbol, untimed.position, limits.after, limits.upto, untimed.previous, untimed.nth
from {{ t.occurrences }} as untimed
join {{ t.limits }} as limits on limits.position = untimed.position
{% endcall %}
{% endcall %}

{% call table("occurrences", per_shard=true) %}
select *, nth > 0 as repeated from {{ t.occurrences }} as occurrences{{ engine.clustered_by("position") }}
{% endcall %}
