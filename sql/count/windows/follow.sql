{# From `matches`, the windows where each pattern's last step lies, to those that are open to its next item. A row of
   `next_ends` has them for one opening (ranges.sql), word and deadline. `openings` is the same without the deadlines. #}
{% hands_on next_ends, openings %}
{% from "count/masks.sql" import first_of, lowest_bit %}
{% from "count/windows/ranges.sql" import allowed, opening with context %}

{# The windows to go on from. Without a max_gap, the earliest does all that a later one could. #}
{% call view("last_steps") %}
select matches.id, matches.deadline, min({{ first_of("matches.word") }} + {{ lowest_bit("matches.mask") }}) as window_id
from {{ t.matches }} as matches
join {{ t.windows }} as windows on windows.window_id = {{ first_of("matches.word") }}
where matches.followed
group by matches.id, windows.customer, matches.deadline
{% endcall %}

{% call when(on.contiguous) %}
{% call view("last_steps") %}
select matches.id, matches.deadline, windows.window_id
from {{ t.matches }} as matches
join {{ t.windows }} as windows on windows.word = matches.word
where matches.followed and (matches.mask & windows.window_bit) <> 0
{% endcall %}
{% endcall %}

{% call when(on.span) %}
{% call view("last_steps") %}
select id, max(deadline) as deadline, window_id from {{ t.last_steps }} as last_steps group by id, window_id
{% endcall %}
{% endcall %}

{% call view("bounds") %}
select last_steps.id, last_steps.deadline, windows.next_window as first_window,
    case when {{ option.max_span }} is null then windows.upto else least(windows.upto, last_steps.deadline) end as upto
from {{ t.last_steps }} as last_steps
join {{ t.windows }} as windows on windows.window_id = last_steps.window_id
{% endcall %}

{% call view("next_steps") %}
{{ allowed(t.bounds, "words.id, words.deadline") }}
{% endcall %}

{# A speed-up for a max_gap alone, where every window matters. Many patterns share a word's mask, so each is followed once. #}
{% call when(on.gaps_only) %}
{% call table("moves") %}
select masks.word as from_word, masks.mask as from_mask, successors.word, bit_or(successors.mask) as mask
from (select distinct word, mask from {{ t.matches }} as matches where followed) as masks
join {{ t.successors }} as successors on successors.from_word = masks.word
where (masks.mask & successors.window_bit) <> 0
group by masks.word, masks.mask, successors.word
{% endcall %}

{% call view("next_steps") %}
select matches.id, matches.deadline, moves.word, moves.mask
from {{ t.matches }} as matches
join {{ t.moves }} as moves on moves.from_word = matches.word and moves.from_mask = matches.mask
where matches.followed
{% endcall %}
{% endcall %}

{% call when(on.contiguous) %}
{% call view("next_steps") %}
select id, deadline, word, bit_or(mask) as mask from {{ t.next_steps }} as next_steps group by id, deadline, word
{% endcall %}
{% endcall %}

{% call table("next_ends", shard_by="word") %}
select {{ opening("id", 0) }} as opening, deadline, word, mask from {{ t.next_steps }} as next_steps
union all
select {{ opening("id", 1) }}, deadline, word, mask from {{ t.matches }} as matches where widened
{% endcall %}

{% call view("openings") %}
select opening, word, mask from {{ t.next_ends }} as ends
{% endcall %}

{% call when(on.span) %}
{% call table("openings", per_shard=true) %}
select opening, word, bit_or(mask) as mask from {{ t.next_ends }} as ends group by opening, word
{% endcall %}
{% endcall %}
