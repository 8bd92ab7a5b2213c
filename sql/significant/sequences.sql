{# From source: each id as a number, `sequence`, and the `events` with their transaction's rank in it, `nth`.
   Every question then gives the case that it makes of a sequence the id 2 * sequence, and a control an odd one. #}
{% hands_on sequences, events %}

{% call table("sequences") %}
select id, cast(row_number() over (order by {{ engine.id_order("id", id_fields) }}) as bigint) as sequence
from (select distinct id from {{ t.source }} as source where id is not null) as ids
{% endcall %}

{% call table("events") %}
select sequence, time, item, cast(dense_rank() over (partition by sequence order by time) as int) as nth
from {{ t.source }} as source
join {{ t.sequences }} as sequences on sequences.id = source.id
where time is not null and item is not null
{% endcall %}
