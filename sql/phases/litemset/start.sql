{# The litemset phase is GSP's passes on patterns of one step, so `large` keeps only those. A row of `inclusions` says
   that the transaction at `position` includes the litemset `pattern_id`. At first these are single items.
   For count/links/litemsets.sql it also has the `occurrence` and `nth` of the last item, and of the item before that. #}
{% hands_on inclusions, large %}

{% call view("inclusions", per_shard=true) %}
select symbol as pattern_id, customer, position, occurrence, nth, occurrence as prefix_occurrence, nth as prefix_nth
from {{ t.occurrences }} as occurrences
{% endcall %}

{% call table("large") %}
select * from {{ t.large }} as large where n_steps = 1
{% endcall %}
