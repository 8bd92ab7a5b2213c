{# The kernel for windows, spans and maximum gaps, where a later match may be the one that goes on.
   A slot is a run of transactions lo..hi that fits the window, and a word is 63 slots of one sequence. #}
{% from "bits.sql" import bit, pack, word %}
{% from "count/shards.sql" import shard with context %}
{% from "count/slots/ranges.sql" import allowed, words with context %}

{# A sequence of one word is counted by a row. Longer ones need their seat's bit, to count once. #}
{% call table("shelves") %}
select seat, 63 * cast(sum(n_words) over (order by seat) - n_words as bigint) as first_slot,
    case when n_words > 1 then {{ word("seat") }} else -1 end as block
from (
    select seat, cast((sum(window_end - position + 1) + 62) // 63 as bigint) as n_words
    from {{ t.limits }} as limits group by seat
) as sizes
{% endcall %}

{# The slots that start at each position. #}
{% call table("runs") %}
select seat, block, position, after, upto, deadline, window_end,
    last_slot - (window_end - position) as first_slot, last_slot
from (
    select l.*, s.block,
        s.first_slot - 1 + cast(sum(l.window_end - l.position + 1) over (partition by l.seat order by l.position) as bigint)
            as last_slot
    from {{ t.limits }} as l
    join {{ t.shelves }} as s on s.seat = l.seat
) as numbered
{% endcall %}

{# next_slot is the first that may follow. It is null at the end of a sequence. #}
{% call table("slots") %}
select s.slot, {{ word("s.slot") }} as word, {{ bit("s.slot") }} as slot_bit, s.seat, s.block, s.lo, hi.position as hi,
    s.last_slot, s.upto, s.deadline, following.first_slot as next_slot
from (
    select seat, block, position as lo, first_slot, last_slot, upto, deadline,
        unnest(generate_series(first_slot, last_slot)) as slot
    from {{ t.runs }} as runs
) as s
join {{ t.runs }} as hi on hi.position = cast(s.lo + (s.slot - s.first_slot) as int)
left join {{ t.runs }} as following on following.position = hi.after
{% endcall %}

{# The slots that cover each transaction, and those of them that began before it. #}
{% call table("covers") %}
select hi as position, word, min(seat) as seat, min(block) as block, bit_or(mask) as mask,
    bit_or(case when lo < hi then mask end) as begun
from {{ words("(select seat, block, lo, hi, slot as first_slot, last_slot from " ~ t.slots ~ " as slots)") }} as tails
group by hi, word
{% endcall %}

{% call table("crossings") %}
select position - 1 as position, word, begun as crossing from {{ t.covers }} as covers where begun is not null
{% endcall %}

{% call table("holds") %}
select {{ pack("e.symbol", "c.word") }} as holds_key, e.symbol, c.word, bit_or(c.mask) as mask,
    min(c.block) as block, {{ bit("min(c.seat)") }} as seat_bit{{ shard("c.word") }}
from {{ t.events }} as e
join {{ t.covers }} as c on c.position = e.position
group by e.symbol, c.word
{% endcall %}

{% call when(on.gaps_only) %}
{# Which slots may follow each slot: the same for every pattern. #}
{% call table("follow") %}
select from_word, slot_bit, word, mask
from {{ allowed(
    "(select word as from_word, slot_bit, next_slot as first_slot, upto from " ~ t.slots ~ " as slots)",
    "w.from_word, w.slot_bit") }} as allowed
where mask <> 0
{% endcall %}
{% endcall %}

{# L1. Under max_span, matches that began at different times are kept apart by their deadlines. #}
{% call view("matched") %}
select symbol as id, true as followed, true as widened, 0 as deadline, word, mask from {{ t.holds }} as holds
{% endcall %}

{% call when(on.span) %}
{% call table("matched") %}
select e.symbol as id, true as followed, true as widened, c.deadline, c.word, bit_or(c.mask) as mask
from {{ t.events }} as e
join {{ words("(select hi, deadline, slot as first_slot, last_slot from " ~ t.slots ~ " as slots)") }} as c on c.hi = e.position
group by e.symbol, c.deadline, c.word
{% endcall %}
{% endcall %}

{% include "count/slots/follow.sql" %}
