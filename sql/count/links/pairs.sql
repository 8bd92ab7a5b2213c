{# Pass 2, straight from `extents`, as pair_counts (tally.sql).
   A customer supports "a, then b" if the last b may follow the first a. #}
{% hands_on pair_counts %}
{% from "count/links/tally.sql" import counter, tally with context %}

{% call tally() %}
select a.symbol as a, b.counter, b.one, a.customer
from {{ t.extents }} as a
join (select *, {{ counter("symbol") }} from {{ t.extents }} as b) as b on b.customer = a.customer and b.last >= a.after
where {{ option.max_steps }} > 1 and {{ in_batch("a.symbol") }}
{% endcall %}
