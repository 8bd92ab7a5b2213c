{# The table of the 1995 paper that `phase` names: litemsets or transformed. #}
{% from "macros/events.sql" import item_order %}
{{ reads("source") }}
{% set on = dict.fromkeys(on, false) %}
{% include "macros/litemsets.sql" %}

{% call view("answer") %}
select litemset, step as items, support_count, support_count / {{ scalar("totals", "n_sequences") }} as support from {{ t.litemsets }}
{% endcall %}

{% call when(given.phase ~ " = 'transformed'") %}
{% include "phases/transform.sql" %}
{% call view("answer") %}
select s.id, list(e.step order by e.position) as sequence
from (select customer, position, list(symbol order by symbol) as step from {{ t.events }} group by all) as e
join {{ t.customers }} as s on s.customer = e.customer
group by s.id
{% endcall %}
{% endcall %}
from {{ t.answer }}
