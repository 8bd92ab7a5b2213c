{# From entry_items and source: matches(node, seat), a row for each `asked` pattern and sequence that contains it.
   `detail` says what else is wanted of the lexicographically earliest match, with a `stamp` for each step (runs.sql):

   "times"   matches has the list `stamps`
   "gaps"    gaps(node, step, gap) has the difference to the stamp before. Rows take half the time that lists do
   none      nothing #}
{% include "analysis/tree.sql" %}
{% include "analysis/runs.sql" %}

{# One of the two branches replaces these. #}
{% for name in ["matches", "gaps"] %}
{% call view(name) %}
select 0 as node where false
{% endcall %}
{% endfor %}

{% call when(route.greedy) %}
{% include "analysis/greedy.sql" %}
{% endcall %}

{% call when(route.bounded) %}
{% include "analysis/bounded.sql" %}
{% endcall %}
