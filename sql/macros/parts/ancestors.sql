{# From `edges`: rows of (item, ancestor), and one for any `fault`. #}
{{ reads("edges") }}
{% include "input/taxonomy/ancestors.sql" %}
select item, ancestor from {{ t.ancestors }} union all by name from {{ t.cycle }} where fault is not null
