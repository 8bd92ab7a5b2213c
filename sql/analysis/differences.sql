{# From matches and enrolment: a row for each pattern and cohort. With one cohort there is no elsewhere, and those columns are null. #}
{% hands_on answer %}
{% from "significant/scores.sql" import p_value, penalty, ratio, unpaired_score %}

{# Two cohorts differ in one of two ways. Each of more can be above the rest or below. #}
{% set n_tests = "(select case when count(*) > 2 then 2 else 1 end * count(*) from %s as cohorts)" % t.cohorts %}
{% include "significant/search_space.sql" %}

{% call table("customers") %}
select customers.customer, enrolment.cohort_number
from {{ t.customers }} as customers join {{ t.enrolment }} as enrolment on enrolment.id = customers.id
{% endcall %}

{% call view("counts") %}
select asked.node, cohorts.cohort_number, cohorts.cohort, cohorts.cohort_size, coalesce(counts.n, 0) as support_count
from {{ t.asked }} as asked
cross join {{ t.cohorts }} as cohorts
left join (
    select node, cohort_number, count(*) as n
    from {{ t.matches }} as matches
    join {{ t.customers }} as customers on customers.customer = matches.customer
    group by node, cohort_number
) as counts on counts.node = asked.node and counts.cohort_number = cohorts.cohort_number
{% endcall %}

{% call view("shares") %}
select *, support_count / cast(cohort_size as double) as support, count_elsewhere / cast(size_elsewhere as double) as support_elsewhere
from (
    select node, cohort_number, cohort, support_count, cohort_size,
        cast(sum(support_count) over (partition by node) - support_count as bigint) as count_elsewhere,
        nullif(cast(sum(cohort_size) over (partition by node) - cohort_size as bigint), 0) as size_elsewhere
    from {{ t.counts }} as counts
) as both_sides
{% endcall %}

{% set score = unpaired_score("support_count", "cohort_size", "count_elsewhere", "size_elsewhere") %}
{% call table("answer") %}
select asked.label, asked.pattern, cohort, support_count, cohort_size, support, support_elsewhere,
    support - support_elsewhere as difference,
    {{ ratio("support", "support_elsewhere", "1 / cast(size_elsewhere as double)") }} as ratio,
    case when size_elsewhere is not null then {{ p_value(score ~ " - " ~ penalty("asked.n_items", "space")) }} end as p_value,
    max(abs(support - support_elsewhere)) over (partition by shares.node) as __contrast,
    asked.n_items as __n_items, shares.node as __ordinal, cohort_number as __cohort
from {{ t.shares }} as shares
join {{ t.asked }} as asked on asked.node = shares.node
cross join {{ t.search_space }} as space
{% endcall %}
