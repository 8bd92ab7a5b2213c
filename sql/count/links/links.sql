{# Indexes the data for every later pass, from `occurrences` and the `large` pairs "a, then b". A row of `links` says that
   for the customers of `mask`, the first b after this occurrence of a is `next_occurrence`. Its `link_key` packs the pair's
   link with a's occurrence. Under a max_gap every b within it has a row. `block` is for count.sql. #}
{% hands_on occurrences, pairs, links, ends %}
{% from "count/links/nearby.sql" import nearby with context %}
{% from "count/masks.sql" import block_of with context %}
{% from "pattern.sql" import min_count, same_step, symbol_of with context %}
{% include "count/links/number.sql" %}

{# `cell` is a pair as one small number, for a quick join. #}
{% call view("grid") %}
select coalesce(max({{ symbol_of("extension") }}), 0) as width from {{ t.large }} as large
{% endcall %}
{% set width = "cast(%s as bigint)" % scalar("grid", "width") %}

{% call table("pairs") %}
select link, prefix as a, {{ symbol_of("extension") }} as b, prefix * {{ width }} + {{ symbol_of("extension") }} as cell
from {{ t.large }} as large
where {{ same_step("extension") }} = 0 and support_count >= {{ min_count() }}
{% endcall %}

{% call view("firsts") %}
select *, symbol * {{ width }} as grid_row, {{ engine.customer_bit("customer") }} as customer_bit
from {{ t.occurrences }} as occurrences where symbol in (select a from {{ t.pairs }} as pairs)
{% endcall %}

{% call view("seconds") %}
select * from {{ t.occurrences }} as occurrences where symbol in (select b from {{ t.pairs }} as pairs)
{% endcall %}

{# A b is the first one from each position since the previous b. Listing those positions makes an
   equi-join that is linear in the length of a sequence. #}
{% call view("successions") %}
select a.*, b.symbol as b, b.occurrence as next_occurrence
from (
    select b.symbol, b.occurrence,
        cast(unnest(generate_series(coalesce(b.previous, customers.position_before + 1) + 1, b.position)) as int) as first_from
    from {{ t.seconds }} as b
    join {{ t.customers }} as customers on customers.customer = b.customer{{ engine.streamed() }}
) as b
join {{ t.firsts }} as a on a.after = b.first_from
{% endcall %}

{% call when(on.contiguous) %}
{% call view("successions") %}
select a.*, b.symbol as b, b.occurrence as next_occurrence
from {{ nearby(t.firsts, t.seconds) }}
{% endcall %}
{% endcall %}

{% call table("links", per_shard=true) %}
select {{ engine.pack("pairs.link", "occurrence") }} as link_key, next_occurrence, bit_or(customer_bit) as mask,
    case when {{ option.with_blocks }} then {{ block_of("min(customer)") }} end as block
from {{ t.successions }} as successions
join {{ t.pairs }} as pairs on pairs.cell = successions.grid_row + successions.b
group by pairs.link, occurrence, next_occurrence
{% endcall %}

{# The ends of L1 (see advance.sql). Advancing keeps this order, so the look-ups of one pattern stay in the cache. #}
{% call table("ends", per_shard=true) %}
select symbol as pattern_id, occurrence, bit_or({{ engine.customer_bit("customer") }}) as mask
from {{ t.occurrences }} as occurrences
where (previous is null or {{ option.contiguous }}) and symbol in (select prefix from {{ t.large }} as large)
group by symbol, occurrence
order by symbol
{% endcall %}
