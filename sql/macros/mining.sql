{# seq_mine, and the macros that show the paper's phases one by one. #}
{% from "macros/events.sql" import check, checked, events, filters, item_order, taxonomy with context %}

{% call define("seq_mine", ["source"], takes.Searching,
    "The frequent sequential patterns in rows of (id, time, item).",
    "from seq_mine('orders', min_support := 0.01, max_gap := interval 30 day);") %}
{{ events(["source", "taxonomy"]) }}
{{ taxonomy() }}
{{ filters() }}
{{ check() }}
{% call view("patterns") %}
from {{ shared("macros/parts/patterns.sql") }}
{% endcall %}
select label, support_count, support, n_steps, n_items, pattern
from {{ checked("patterns") }}
order by support_count desc, n_items, __ordinal
{% endcall %}

{% call define("seq_sequences", ["source"], takes.Events,
    "The sort phase: each id's transactions in order.", "from seq_sequences('orders');") %}
{{ events() }}
{{ check() }}
{% call view("sequences") %}
select id, coalesce(list(written order by time) filter (step is not null), []) as times,
    coalesce(list(step order by time) filter (step is not null), []) as sequence
from (
    select id, time, min(written) as written,
        list(item order by {{ item_order("item") }}) filter (item is not null and time is not null) as step
    from (select id, time, item, min(written) as written from {{ t.source }} where id is not null group by all)
    group by id, time
)
group by id
{% endcall %}
select id, times, sequence from {{ checked("sequences") }} order by id
{% endcall %}

{% macro phase(name) %}
{{ events() }}
{{ check() }}
{% call view(name) %}
from {{ shared("macros/parts/phases.sql", phase=name | literal, max_steps="1") }}
{% endcall %}
{% endmacro %}

{% call define("seq_litemsets", ["source"], takes.Phase,
    "The litemset phase: the item sets that enough sequences hold in one transaction, numbered.",
    "from seq_litemsets('orders', min_support := 0.25);") %}
{{ phase("litemsets") }}
select litemset, items, support_count, support from {{ checked("litemsets") }} order by litemset
{% endcall %}

{% call define("seq_transform", ["source"], takes.Phase,
    "The transformation phase: each transaction as the numbers of the litemsets in it.",
    "from seq_transform('orders', min_support := 0.25);") %}
{{ phase("transformed") }}
select id, sequence from {{ checked("transformed") }} order by id
{% endcall %}

{% call define("seq_contains", ["sequence", "pattern"], none,
    "Whether a list of transactions contains a pattern, with no time constraints.",
    "select seq_contains([[30], [40, 70], [90]], [[30], [90]]);", scalar=true) %}
{# Each step takes the first transaction that will do. The fold starts from a list, as its elements are. #}
case when sequence is not null and pattern is not null then list_reduce(
    list_transform(pattern, lambda __step:
        list_filter(range(1, len(sequence) + 1), lambda __at: list_has_all(sequence[__at], __step))),
    lambda __reached, __places: list_filter(__places, lambda __at: __at > __reached[1]),
    [0::bigint]
) <> [] end
{% endcall %}
