{# From `found_in_all` cohorts, or in the one search: the `findings`. #}
{% hands_on findings %}

{{ alias("findings", "found_in_all") }}
{% call when(on.cohorts) %}
{% call view("findings") %}
select findings.*, cohorts.cohort
from {{ t.findings }} as findings join {{ t.cohorts }} as cohorts on cohorts.cohort_number = findings.__cohort
{% endcall %}
{% endcall %}

{% call when(on.top_k) %}
{% call view("findings") %}
select * from {{ t.findings }} as findings order by __score desc, n_items, __cohort, __ordinal limit {{ option.top_k }}
{% endcall %}
{% endcall %}
{{ store("findings") }}
