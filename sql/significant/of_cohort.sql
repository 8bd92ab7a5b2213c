{# Notes on the `patterns` that they are of the cohort `number`. #}
{% hands_on patterns %}

{% call view("patterns") %}
select *, {{ number }} as __cohort from {{ t.patterns }} as p
{% endcall %}
