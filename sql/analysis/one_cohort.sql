{# Narrows source to the cohort `number`, for mining. #}
{% hands_on source %}

{% call view("source") %}
select id, time, item from {{ t.source }} as bought
where id in (select id from {{ t.enrolment }} as enrolment where cohort_number = {{ number }})
{% endcall %}
