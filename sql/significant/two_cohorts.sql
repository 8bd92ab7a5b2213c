{# The one row of `alone` has a fault unless there are `cohorts` to set against each other. #}
{% hands_on alone %}

{% call view("alone") %}
select case when count(*) < 2 then 'The column ' || {{ option.cohort_col }} || ' has fewer than two values, '
    || 'but it takes two cohorts to set one apart.' end as fault
from {{ t.cohorts }} as cohorts
{% endcall %}
