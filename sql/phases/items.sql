{# From source(id, time, item): the threshold, and the large items, which are L1. #}
{% from "pattern.sql" import min_count with context %}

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

{# top_k raises this one as it goes. #}
{% call view("threshold") %}
select least_count from {{ t.totals }} as totals
{% endcall %}

{% call view("bought") %}
select id, time, item from {{ t.source }} as source
where id is not null and time is not null and item is not null
{% endcall %}

{% call when(on.taxonomy) %}
{% include "gsp/taxonomy/extend.sql" %}
{% endcall %}

{% include "phases/filters/marks.sql" %}

{% call when(on.narrow) %}
{% include "phases/filters/narrow.sql" %}
{% endcall %}

{% call table("item_counts") %}
select item, count(distinct id) as support_count from {{ t.bought }} as bought group by item
{% endcall %}

{# Symbols are numbered in the items' own order, so that sorting by symbol sorts by item. #}
{% call table("items") %}
select cast(row_number() over (order by {{ item_order("i.item") }}) as int) as symbol, i.item, i.support_count,
    coalesce(m.marks, 0) as marks
from {{ t.item_counts }} as i
left join {{ t.marks }} as m on m.item = i.item
where i.support_count >= {{ min_count() }}
{% endcall %}

{% call table("large") %}
select symbol as id, 0 as prefix, 0 as suffix, 2 * symbol as code, symbol as link, 1 as n_steps, 1 as n_items,
    marks, support_count, cast(null as bigint) as witness
from {{ t.items }} as items
{% endcall %}

{% call view("best") %}
select support_count, witness from {{ t.large }} as large where false
{% endcall %}

{% call when(on.rising) %}
{% include "gsp/top_k.sql" %}
{% endcall %}

{% call when(on.taxonomy) %}
{% include "gsp/taxonomy/lineage.sql" %}
{% endcall %}
