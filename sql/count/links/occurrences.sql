{# From `events`: each occurrence of a symbol in a sequence, once. `nth` counts them, and `repeated` says that there are more.
   `previous` is the position of the one before, and `after` the first position that may follow it. #}
{% hands_on occurrences %}

{% call view("occurrences") %}
select customer, symbol, position, position + 1 as after, previous, cast(nth as int) as nth,
    previous is not null or next is not null as repeated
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
select untimed.customer, symbol, untimed.position, limits.after, limits.upto, previous, nth, repeated
from {{ t.occurrences }} as untimed
join {{ t.limits }} as limits on limits.position = untimed.position
{% endcall %}
{% endcall %}

{% call table("occurrences", per_shard=true) %}
select * from {{ t.occurrences }} as occurrences{{ engine.clustered_by("position") }}
{% endcall %}
