{# From source(id, cohort): the cohorts, numbered from 1, and each id's. Null is a cohort too.
   The one row of `torn` names an id that is in two cohorts, if there is one. #}
{% call table("enrolled") %}
select distinct e.id, e.cohort from {{ t.source }} as e where e.id is not null
{% endcall %}

{% call view("torn") %}
select min(fault) as fault
from (
    select 'the id ' || cast(id as varchar) || ' is in more than one cohort: '
        || min(coalesce(cast(cohort as varchar), 'null')) || ' and ' || max(coalesce(cast(cohort as varchar), 'null')) as fault
    from {{ t.enrolled }} as enrolled
    where id in (select id from {{ t.enrolled }} as enrolled group by id having count(*) > 1)
    group by id
) as faults
{% endcall %}

{% call table("cohorts") %}
select c.cohort, c.cohort_size,
    cast(row_number() over (order by c.cohort is null, {{ item_order("c.cohort") }}) as int) as cohort_number
from (select cohort, count(*) as cohort_size from {{ t.enrolled }} as enrolled group by cohort) as c
{% endcall %}

{% call table("enrolment") %}
select e.id, c.cohort_number
from {{ t.enrolled }} as e
join {{ t.cohorts }} as c on c.cohort is not distinct from e.cohort
{% endcall %}
