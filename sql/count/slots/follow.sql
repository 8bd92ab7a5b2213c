{# From `matched`, the slots where each pattern's last step lies, to the slots open to its next item:
   node 2 * id for a new step, and node 2 * id + 1 for one more item in the last step. #}
{% from "bits.sql" import lowest_bit %}
{% from "count/shards.sql" import shard, shard_of with context %}
{% from "count/slots/ranges.sql" import allowed with context %}

{# Without a max_gap, the earliest slot does all that a later one could. #}
{% call view("exits") %}
select id, deadline, min(63 * cast(word as bigint) + {{ lowest_bit("mask") }}) as slot
from (
    select m.id, m.deadline, m.word, m.mask, s.seat
    from {{ t.matched }} as m
    join {{ t.slots }} as s on s.slot = 63 * cast(m.word as bigint)
    where m.followed
) as seated
group by id, seat, deadline
{% endcall %}

{% call when(on.contiguous) %}
{% call view("exits") %}
select m.id, m.deadline, s.slot
from {{ t.matched }} as m
join {{ t.slots }} as s on s.word = m.word
where m.followed and (m.mask & s.slot_bit) <> 0
{% endcall %}
{% endcall %}

{% call when(on.span) %}
{% call view("exits") %}
select id, max(deadline) as deadline, slot from {{ t.exits }} as exits group by id, slot
{% endcall %}
{% endcall %}

{% set departures %}
(
    select e.id, e.deadline, s.next_slot as first_slot,
        case when {{ option.max_span }} is null then s.upto else least(s.upto, e.deadline) end as upto
    from {{ t.exits }} as e
    join {{ t.slots }} as s on s.slot = e.slot
)
{%- endset %}
{% call view("opened") %}
select * from {{ allowed(departures, "w.id, w.deadline") }} as allowed where mask <> 0
{% endcall %}

{# Under a max_gap every slot matters. Many patterns share a word's mask, so each mask is followed once. #}
{% call when(on.gaps_only) %}
{% call table("followed_masks") %}
select m.word as from_word, m.mask as from_mask, f.word, bit_or(f.mask) as mask
from (select distinct word, mask from {{ t.matched }} as matched where followed) as m
join {{ t.follow }} as f on f.from_word = m.word
where (m.mask & f.slot_bit) <> 0
group by m.word, m.mask, f.word
{% endcall %}

{% call view("opened") %}
select m.id, m.deadline, f.word, f.mask
from {{ t.matched }} as m
join {{ t.followed_masks }} as f on f.from_word = m.word and f.from_mask = m.mask
where m.followed
{% endcall %}
{% endcall %}

{% call when(on.contiguous) %}
{% call view("opened") %}
select id, deadline, word, bit_or(mask) as mask from {{ t.opened }} as opened group by id, deadline, word
{% endcall %}
{% endcall %}

{% call table("next_ends") %}
select 2 * id as node, deadline, word, mask{{ shard("word") }} from {{ t.opened }} as opened
union all
select 2 * id + 1, deadline, word, mask{{ shard("word") }} from {{ t.matched }} as matched where widened
{% endcall %}

{# For counting, it no longer matters when a match began. #}
{% call view("reach") %}
select node, word, mask{{ shard_of("ends") }} from {{ t.next_ends }} as ends
{% endcall %}

{% call when(on.span) %}
{% call table("reach") %}
select node, word, bit_or(mask) as mask{{ shard_of("ends") }} from {{ t.next_ends }} as ends group by node, word{{ shard_of("ends") }}
{% endcall %}
{% endcall %}
