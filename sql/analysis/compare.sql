{# From `frequent`, the patterns that each cohort gave: a row for each pattern and cohort, counted on the source. #}
{% hands_on answer %}

{% call view("requested") %}
select distinct frequent.pattern from {{ t.frequent }} as frequent
{% endcall %}
{% include "analysis/entries.sql" %}
{% include "analysis/matches.sql" %}
{% include "analysis/differences.sql" %}
