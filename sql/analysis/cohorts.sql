{# From source(id, cohort): the `cohorts`, numbered from 1, and in `enrolment` each id's number. Null is a cohort too.
   The one row of `torn` names an id that is in two cohorts, if there is one. #}
{% hands_on cohorts, enrolment, torn %}

{% call table("enrolled") %}
select distinct bought.id, bought.cohort from {{ t.source }} as bought where bought.id is not null
{% endcall %}

{% call view("torn") %}
select min(fault) as fault
from (
    select 'The id ' || cast(id as varchar) || ' is in more than one cohort: '
        || min(coalesce(cast(cohort as varchar), 'null')) || ' and ' || max(coalesce(cast(cohort as varchar), 'null'))
        || '. Give every row of an id the same cohort, or add the cohort column to id_col.' as fault
    from {{ t.enrolled }} as enrolled
    where id in (select id from {{ t.enrolled }} as enrolled group by id having count(*) > 1)
    group by id
) as faults
{% endcall %}

{% call table("cohorts") %}
select cohort, cohort_size, cast(row_number() over (order by cohort is null, {{ item_order("sizes.cohort") }}) as int) as cohort_number
from (select cohort, count(*) as cohort_size from {{ t.enrolled }} as enrolled group by cohort) as sizes
{% endcall %}

{% call table("enrolment") %}
select enrolled.id, cohorts.cohort_number, cast(row_number() over () as bigint) as sequence
from {{ t.enrolled }} as enrolled
join {{ t.cohorts }} as cohorts on cohorts.cohort is not distinct from enrolled.cohort
{% endcall %}
