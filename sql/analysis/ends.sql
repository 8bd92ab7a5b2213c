{# From the tree and its `windows`: matches(node, customer), a row for each `asked` pattern and sequence that contains it.
   `detail` says what else is wanted of the lexicographically earliest match, with a `stamp` for each step (windows.sql):

   "times"   matches has the list `stamps`
   "gaps"    gaps(node, step, gap) has the difference to the stamp before. Rows take half the time that lists do
   none      nothing. The `ends` of all nodes then say where a next step could start #}
{% hands_on matches, gaps, ends %}

{% if on.bounded is not true %}{% include "analysis/greedy.sql" %}{% endif %}
{% call when(on.bounded) %}{% include "analysis/bounded.sql" %}{% endcall %}
