{# What sets the cohort `number` apart? Its sequences are the cases, and all others the controls. #}
{% hands_on source, controls %}

{% call view("sides") %}
select 2 * enrolment.sequence + case when cohort_number = {{ number }} then 0 else 1 end as id, time, item,
    cohort_number = {{ number }} as is_case
from {{ t.source }} as source
join {{ t.enrolment }} as enrolment on enrolment.id = source.id
{% endcall %}

{% call view("controls") %}
select id, time, item from {{ t.sides }} as sides where not is_case
{% endcall %}

{% call view("source") %}
select id, time, item from {{ t.sides }} as sides where is_case
{% endcall %}
