{# From entry_items and source: matches(node, customer), a row for each `asked` pattern and sequence that contains it.
   `detail` says what else is wanted of the lexicographically earliest match, with a `stamp` for each step (windows.sql):

   "times"   matches has the list `stamps`
   "gaps"    gaps(node, step, gap) has the difference to the stamp before. Rows take half the time that lists do
   none      nothing #}
{% hands_on asked, customers, matches, gaps, alphabet, purchases %}
{% include "analysis/tree.sql" %}
{% include "analysis/windows.sql" %}

{# One of the two branches replaces these. #}
{% call view("matches") %}select 0 as node where false{% endcall %}
{{ alias("gaps", "matches") }}
{% call when(route.greedy) %}{% include "analysis/greedy.sql" %}{% endcall %}
{% call when(route.bounded) %}{% include "analysis/bounded.sql" %}{% endcall %}
