{# From `frequent`, the patterns that each cohort gave: a row for each pattern and cohort, counted on the source.
   With one cohort there is no elsewhere, and those columns are null. #}
{% call view("requested") %}
select distinct f.pattern from {{ t.frequent }} as f
{% endcall %}

{% include "analysis/entries.sql" %}
{% include "analysis/matches.sql" %}

{% call table("seat_cohorts") %}
select s.seat, e.cohort_number from {{ t.seats }} as s join {{ t.enrolment }} as e on e.id = s.id
{% endcall %}

{% call view("tallies") %}
select a.node, c.cohort_number, c.cohort, c.cohort_size, coalesce(m.support_count, 0) as support_count
from {{ t.asked }} as a
cross join {{ t.cohorts }} as c
left join (
    select m.node, s.cohort_number, count(*) as support_count
    from {{ t.matches }} as m
    join {{ t.seat_cohorts }} as s on s.seat = m.seat
    group by m.node, s.cohort_number
) as m on m.node = a.node and m.cohort_number = c.cohort_number
{% endcall %}

{% call view("shares") %}
select node, cohort_number, cohort, support_count, cohort_size,
    support_count / cast(cohort_size as double) as support,
    cast(sum(support_count) over (partition by node) - support_count as double)
        / nullif(cast(sum(cohort_size) over (partition by node) - cohort_size as double), 0) as support_elsewhere
from {{ t.tallies }} as tallies
{% endcall %}

{% call table("answer") %}
select a.label, a.pattern, s.cohort, s.support_count, s.cohort_size, s.support, s.support_elsewhere,
    s.support - s.support_elsewhere as difference,
    max(abs(s.support - s.support_elsewhere)) over (partition by s.node) as __contrast,
    a.n_items as __n_items, s.node as __place, s.cohort_number as __cohort
from {{ t.shares }} as s
join {{ t.asked }} as a on a.node = s.node
{% endcall %}
