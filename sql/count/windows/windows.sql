{# Indexes `events` and their `limits` for the kernel where a later match may be the one that goes on. A window is a run of
   transactions that fits window_size, so a step can lie in it. A mask is a set of windows, of one word of one customer. #}
{% hands_on window_starts, windows, crossings, item_windows, successors, ends, openings %}
{% from "count/masks.sql" import bit_of, first_of, word_of %}
{% from "count/windows/ranges.sql" import BLOCK_SIZE, allowed, as_words with context %}

{# A customer of one word counts as a row, and has no block. A longer one needs a bit in a block, to count once,
   and so does a case, to meet its control. #}
{% call table("layout") %}
select customer, {{ first_of("sum(n_words) over (order by customer) - n_words") }} as first_window,
    case when n_words > 1 or {{ option.with_controls }} then cast(customer // {{ BLOCK_SIZE }} as int) else -1 end as block
from (
    select customer, cast((sum(window_end - position + 1) + 62) // 63 as bigint) as n_words
    from {{ t.limits }} as limits group by customer
) as sizes
{% endcall %}

{# The windows that start at each position. #}
{% call table("window_starts") %}
select customer, block, position, after, upto, deadline, last_window - (window_end - position) as first_window, last_window
from (
    select limits.*, layout.block, layout.first_window - 1
        + cast(sum(window_end - position + 1) over (partition by limits.customer order by position) as bigint) as last_window
    from {{ t.limits }} as limits
    join {{ t.layout }} as layout on layout.customer = limits.customer
) as numbered
{% endcall %}

{# next_window is the first that may follow. It is null at the end of a sequence. #}
{% call table("windows") %}
select head.window_id, {{ word_of("head.window_id") }} as word, {{ bit_of("head.window_id") }} as window_bit,
    head.customer, head.block, head.position as first_position, tail.position as last_position,
    head.last_window, head.upto, head.deadline, later.first_window as next_window
from (select *, unnest(generate_series(first_window, last_window)) as window_id from {{ t.window_starts }} as starts) as head
join {{ t.window_starts }} as tail on tail.position = cast(head.position + (head.window_id - head.first_window) as int)
left join {{ t.window_starts }} as later on later.position = tail.after
{% endcall %}

{# A transaction lies in each window that ends with it, and in the longer ones of the same start. #}
{% call view("covers") %}
{% call as_words() %}
select customer, block, first_position, last_position as position, deadline, window_id as first_window, last_window
from {{ t.windows }} as windows
{% endcall %}
{% endcall %}

{% call table("transaction_windows") %}
select position, word, min(customer) as customer, min(block) as block, bit_or(mask) as mask,
    bit_or(case when first_position < position then mask end) as begun_before
from {{ t.covers }} as covers
group by position, word
{% endcall %}

{# The windows that go on past each position. #}
{% call table("crossings") %}
select position - 1 as position, word, begun_before as mask
from {{ t.transaction_windows }} as covers where begun_before is not null
{% endcall %}

{# The windows that hold each item. #}
{% call table("item_windows", shard_by="word") %}
select {{ engine.pack("events.symbol", "covers.word") }} as item_key, events.symbol, covers.word, bit_or(covers.mask) as mask,
    min(covers.block) as block, {{ bit_of("min(covers.customer) %% %d" % BLOCK_SIZE) }} as customer_bit
from {{ t.events }} as events
join {{ t.transaction_windows }} as covers on covers.position = events.position
group by events.symbol, covers.word
{% endcall %}

{# Which windows may follow each one. Without a max_span that is the same for every pattern. #}
{% call when(on.gaps_only) %}
{% call view("bounds") %}
select word as from_word, window_bit, next_window as first_window, upto from {{ t.windows }} as windows
{% endcall %}
{% call table("successors") %}
{{ allowed(t.bounds, "words.from_word, words.window_bit") }}
{% endcall %}
{% endcall %}

{# The matches of L1 (see advance.sql). Under max_span, those that began at different times are kept apart by their deadlines. #}
{% call view("matches") %}
select symbol as id, true as followed, true as widened, 0 as deadline, word, mask from {{ t.item_windows }} as item_windows
{% endcall %}

{% call when(on.span) %}
{% call table("matches") %}
select events.symbol as id, true as followed, true as widened, covers.deadline, covers.word, bit_or(covers.mask) as mask
from {{ t.events }} as events
join {{ t.covers }} as covers on covers.position = events.position
group by events.symbol, covers.deadline, covers.word
{% endcall %}
{% endcall %}

{% include "count/windows/follow.sql" %}
{{ alias("ends", "next_ends") }}
