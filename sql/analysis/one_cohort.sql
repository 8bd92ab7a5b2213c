{# Narrows source to the cohort `number`, for mining. #}
{% call view("source") %}
select e.id, e.time, e.item
from {{ t.source }} as e
where e.id in (select id from {{ t.enrolment }} as enrolment where cohort_number = {{ number }})
{% endcall %}
