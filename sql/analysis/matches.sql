{# From entry_items and source: matches(node, seat), a row for each `asked` pattern and sequence that contains it.
   With `stamp` (see runs.sql) it has `stamps` too, one for each step of the lexicographically earliest match. #}
{% include "analysis/tree.sql" %}
{% include "analysis/runs.sql" %}

{# One of the two branches replaces this. #}
{% call view("matches") %}
select 0 as node, 0 as seat where false
{% endcall %}

{% call when(route.greedy) %}
{% include "analysis/greedy.sql" %}
{% endcall %}

{% call when(route.bounded) %}
{% include "analysis/bounded.sql" %}
{% endcall %}
