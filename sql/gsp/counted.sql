{# From `candidates` and their `counts`: those with minimum support. #}
{% hands_on counted %}
{% from "pattern.sql" import min_count with context %}

{% call view("counted") %}
select c.prefix, c.suffix, c.extension, c.link, c.n_steps, c.n_items, c.filters_met, counts.support_count, counts.summary
from {{ t.counts }} as counts
join {{ t.candidates }} as c on c.id = counts.id
where counts.support_count >= {{ min_count() }}
{% endcall %}
