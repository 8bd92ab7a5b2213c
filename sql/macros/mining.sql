{# seq_mine, and the macros that show the paper's phases one by one. #}
{% import "macros/options.sql" as options %}
{% from "macros/events.sql" import as_items, check, checked, clock_of, constraints, events, item_order with context %}

{% call define("seq_mine", ["source"] + options.MINING + options.CONSTRAINTS + options.COLUMNS,
    "The frequent sequential patterns in rows of (id, time, item).",
    "from seq_mine('orders', min_support := 0.01, max_gap := interval 30 day);") %}
{% set option, on = options.mining_o, options.mining_on %}
{{ events(options.mining_checks) }}
{{ constraints() }}
{% include "macros/wanted.sql" %}
{{ check() }}
{% include "macros/search.sql" %}
select label, support_count, support, n_steps, n_items, pattern
from {{ checked("patterns") }}
order by support_count desc, n_items, __place
{% endcall %}

{% call define("seq_sequences", ["source"] + options.COLUMNS,
    "The sort phase: each id's transactions in order.", "from seq_sequences('orders');") %}
{{ events([]) }}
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

{% set PHASE = ["source"] + options.THRESHOLD + options.COLUMNS + ["max_patterns := %d" % MAX_PATTERNS] %}

{% call define("seq_litemsets", PHASE,
    "The litemset phase: the item sets that enough sequences hold in one transaction, numbered.",
    "from seq_litemsets('orders', min_support := 0.25);") %}
{% set option, on = options.plain_o, options.plain_on %}
{% include "macros/litemsets.sql" %}
select litemset, step as items, support_count,
    support_count / (select n_sequences from {{ t.totals }}) as support
from {{ checked("litemsets") }}
order by litemset
{% endcall %}

{% call define("seq_transform", PHASE,
    "The transformation phase: each transaction as the numbers of the litemsets in it.",
    "from seq_transform('orders', min_support := 0.25);") %}
{% set option, on = options.plain_o, options.plain_on %}
{% include "macros/litemsets.sql" %}
{% include "phases/transform.sql" %}
{% call view("transformed") %}
select s.id, list(e.step order by e.position) as sequence
from (select customer, position, list(symbol order by symbol) as step from {{ t.events }} group by all) as e
join {{ t.customers }} as s on s.customer = e.customer
group by s.id
{% endcall %}
select id, sequence from {{ checked("transformed") }} order by id
{% endcall %}

{% call define("seq_contains", ["sequence", "pattern"],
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
