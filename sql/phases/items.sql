{# Pass 1. From source(id, time, item): the threshold, the large `items`, and the same as patterns in `large`, which is L1.
   `purchases` is the source as the later phases read it. #}
{% hands_on totals, threshold, purchases, item_counts, items, lineage, large, subsequences, best %}
{% from "pattern.sql" import extension, min_count with context %}

{# The smallest c with c / N >= min_support. The ceiling alone makes 8 of 0.07 * 100. #}
{% call table("totals") %}
select n_sequences, cast(greatest(1, {{ option.min_count }}, case
    when (c - 1) / n >= {{ option.min_support }} then c - 1
    when c / n >= {{ option.min_support }} then c
    else c + 1
end) as bigint) as least_count
from (
    select n_sequences, cast(greatest(n_sequences, 1) as double) as n, ceil({{ option.min_support }} * n_sequences) as c
    from (select count(distinct id) as n_sequences from {{ t.source }} as source) as ids
) as guess
{% endcall %}
{{ alias("threshold", "totals") }}

{% call view("purchases") %}
select id, time, item from {{ t.source }} as source
where id is not null and time is not null and item is not null
{% endcall %}

{% call when(on.taxonomy) %}{% include "gsp/extend.sql" %}{% endcall %}
{% include "phases/filters.sql" %}

{% call table("item_counts") %}
select item, count(distinct id) as support_count from {{ t.purchases }} as purchases group by item
{% endcall %}

{# Symbols are numbered in the items' own order, so that sorting by symbol sorts by item. #}
{% call table("items") %}
select cast(row_number() over (order by {{ item_order("counts.item") }}) as int) as symbol, counts.item, counts.support_count,
    coalesce(filters.filters_met, 0) as filters_met
from {{ t.item_counts }} as counts
left join {{ t.filters }} as filters on filters.item = counts.item
where counts.support_count >= {{ min_count() }}
{% endcall %}

{# The ancestors of large items are large too. #}
{% call when(on.taxonomy) %}
{% call table("lineage") %}
select below.symbol, above.symbol as ancestor
from {{ t.ancestors }} as ancestors
join {{ t.items }} as below on below.item = ancestors.item
join {{ t.items }} as above on above.item = ancestors.ancestor
{% endcall %}
{% endcall %}

{% call table("large") %}
select symbol as id, 0 as prefix, 0 as suffix, {{ extension("symbol", 0) }} as extension, symbol as link,
    1 as n_steps, 1 as n_items, filters_met, support_count, cast(null as bigint) as summary
from {{ t.items }} as items
{% endcall %}

{# Each pass also hands these to the next, for gsp/prune.sql and gsp/top_k.sql. They start empty. #}
{% call view("subsequences") %}
select 0 as pattern_id, 0 as subsequence where false
{% endcall %}
{% call view("best") %}
select support_count, summary from {{ t.large }} as large where false
{% endcall %}

{% call when(on.controls) %}{% include "significant/join_controls.sql" %}{% endcall %}
{% call when(on.rising) %}{% include "gsp/top_k.sql" %}{% endcall %}
