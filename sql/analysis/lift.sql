{# From splits, and the `ends` of their parts: `measured` has each rule with its confidence and lift.

   Lift is the rule's count over what chance gives. If a share f of all transactions hold the consequent, and k are open
   to the next step in a sequence that has the antecedent, chance gives that sequence 1 - (1 - f)^k. Under a window_size
   the consequent can also be spread over a run of transactions, so runs have a share and a number of their own. #}
{% hands_on measured %}
{% from "analysis/rule_order.sql" import confidence with context %}

{% call table("splits") %}
select head.label || ' => ' || tail.label as label, head.node as head, tail.node as tail,
    splits.antecedent, splits.consequent, splits.pattern, splits.support_count, splits.support, splits.__n_items, splits.__ordinal
from {{ t.splits }} as splits
join {{ t.asked }} as head on head.pattern = splits.antecedent
join {{ t.asked }} as tail on tail.pattern = splits.ending
{% endcall %}

{% call table("lengths") %}
select customer, max(position) as last_position from {{ t.events }} as events group by customer
{% endcall %}

{# After a match, the next step may start from `after` to `last_start`, and end by `last_end`. #}
{% call view("stretches") %}
select ends.node, ends.customer, ends.after, lengths.last_position as last_start, lengths.last_position as last_end
from {{ t.ends }} as ends
join {{ t.lengths }} as lengths on lengths.customer = ends.customer
where ends.node in (select head from {{ t.splits }} as splits)
{% endcall %}

{# Here a sequence has several matches. As in bounded.sql, each stretch stops where the next one takes over. #}
{% call when(on.bounded) %}
{% call view("stretches") %}
select node, customer, after,
    least(upto, deadline, lead(after) over (partition by node, customer order by position) - 1) as last_start,
    least(upto, deadline) as last_end
from {{ t.ends }} as ends
where node in (select head from {{ t.splits }} as splits)
{% endcall %}
{% endcall %}

{% set n_transactions = "greatest(stretches.last_start - stretches.after + 1, 0) as n_transactions" %}
{% call view("open") %}
select node, customer, {{ n_transactions }}, 0 as n_runs from {{ t.stretches }} as stretches
{% endcall %}
{% call view("all_runs") %}
select 0 as n_runs
{% endcall %}

{% call when(on.windowed) %}
{% call table("stretches") %}
select * from {{ t.stretches }} as stretches
{% endcall %}
{% call table("runs") %}
select starts.after, starts.last_start, starts.last_end, sum(least(limits.window_end, starts.last_end) - starts.start) as n_runs
from (
    select after, last_start, last_end, cast(unnest(generate_series(after, last_start)) as int) as start
    from (select distinct after, last_start, last_end from {{ t.stretches }} as stretches where after <= last_start) as stretches
) as starts
join {{ t.limits }} as limits on limits.position = starts.start
group by starts.after, starts.last_start, starts.last_end
{% endcall %}
{% call view("open") %}
select stretches.node, stretches.customer, {{ n_transactions }}, coalesce(runs.n_runs, 0) as n_runs
from {{ t.stretches }} as stretches
left join {{ t.runs }} as runs
    on runs.after = stretches.after and runs.last_start = stretches.last_start and runs.last_end = stretches.last_end
{% endcall %}
{% call view("all_runs") %}
select sum(window_end - position) as n_runs from {{ t.limits }} as limits
{% endcall %}
{% endcall %}

{% call when(on.bounded) %}
{% call view("open") %}
select node, customer, sum(n_transactions) as n_transactions, sum(n_runs) as n_runs from {{ t.open }} as stretches group by node, customer
{% endcall %}
{% endcall %}

{# Sequences with as much room are alike, so a rule meets a row for each amount and not for each sequence. #}
{% call table("room") %}
select node, cast(n_transactions as double) as n_transactions, cast(n_runs as double) as n_runs, count(*) as n_sequences
from {{ t.open }} as sequences
group by node, n_transactions, n_runs
{% endcall %}

{# ln(1 - f), and below exp(), stop short of what Postgres refuses as out of range. #}
{% macro log_miss(is_hit, total) -%}
ln(greatest(1 - count(case when {{ is_hit }} then 1 end) / cast(greatest({{ total }}, 1) as double), 1e-300))
{%- endmacro %}
{% call table("consequents") %}
select nodes.node,
    count(case when windows.previous = windows.customer then 1 end)
        / (select cast(count(distinct id) as double) from {{ t.source }} as bought) as support,
    {{ log_miss("windows.start = windows.position", "(select sum(last_position - customer) from %s as lengths)" % t.lengths) }} as transaction_miss,
    {{ log_miss("windows.start < windows.position", "(select n_runs from %s as all_runs)" % t.all_runs) }} as run_miss
from {{ t.windows }} as windows
join {{ t.nodes }} as nodes on nodes.item_set = windows.item_set
where nodes.node in (select tail from {{ t.splits }} as splits)
group by nodes.node
{% endcall %}

{% call view("chances") %}
select splits.head, splits.tail, sum(room.n_sequences) as support_count, min(consequents.support) as consequent_support,
    sum(room.n_sequences * (1 - exp(greatest(
        room.n_transactions * consequents.transaction_miss + room.n_runs * consequents.run_miss, -700
    )))) as expected_count
from {{ t.splits }} as splits
join {{ t.consequents }} as consequents on consequents.node = splits.tail
join {{ t.room }} as room on room.node = splits.head
group by splits.head, splits.tail
{% endcall %}

{# The last digits of a sum of floats depend on its order. Rounded, equal lifts tie, on every run and engine. #}
{% call view("measured") %}
select splits.label, splits.antecedent, splits.consequent, splits.support_count, splits.support,
    {{ confidence("splits", "chances") }} as confidence,
    cast(floor(splits.support_count / chances.expected_count * 1000000 + 0.5) as double) / 1000000 as lift,
    chances.consequent_support, splits.pattern, splits.__n_items, splits.__ordinal
from {{ t.splits }} as splits
join {{ t.chances }} as chances on chances.head = splits.head and chances.tail = splits.tail
{% endcall %}
