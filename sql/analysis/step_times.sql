{# For the page of findings: how long the steps take in source, for the `listed` findings of the cohort `number`.
   A row is a finding's label and a step's median and 90th percentile, in the unit of `stamp`. #}

{% call view("requested") %}
select listed.pattern from {{ t.listed }} as listed where __cohort = {{ number }}
{% endcall %}
{% include "analysis/entries.sql" %}
{% include "analysis/matches.sql" %}
{% include "analysis/quantiles.sql" %}

select label, cast(median_gap as double) as median_gap, cast(p90_gap as double) as p90_gap
from {{ t.quantiles }} as quantiles join {{ t.asked }} as asked on asked.node = quantiles.node
order by step
