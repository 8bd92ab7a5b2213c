{# The litemsets of two items, straight from `occurrences`, as pair_counts (count/links/tally.sql).
   Only two items that both recur can meet twice in one sequence. #}
{% hands_on pair_counts %}
{% from "count/links/tally.sql" import counter, tally with context %}

{% call tally(same_step=1, repeats=true) %}
select a.symbol as a, b.counter, b.one, a.customer, a.repeated and b.repeated as repeated
from {{ t.occurrences }} as a
join (select *, {{ counter("symbol") }} from {{ t.occurrences }} as b) as b on b.position = a.position
where b.symbol - a.symbol > 0 and {{ in_batch("a.symbol") }}
{% endcall %}
