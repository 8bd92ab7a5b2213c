{# From `large`: the patterns that may still gain an item, and how many rows the join would make of each.
   One at max_steps can only widen its last step. #}
{% hands_on growing, join_sizes %}
{% from "pattern.sql" import min_count, same_step with context %}

{% call view("growing") %}
select * from {{ t.large }} as p where n_items < {{ option.max_items }} and support_count >= {{ min_count() }}
{% endcall %}

{% call when(on.max_steps) %}
{% call view("growing") %}
select * from {{ t.growing }} as p
where n_steps < {{ option.max_steps }} or suffix in (select prefix from {{ t.large }} as q where {{ same_step("extension") }} = 1)
{% endcall %}
{% endcall %}

{% call view("join_sizes") %}
select p.id, p.n_items + 1 as k, q.n
from {{ t.growing }} as p
join (select prefix, count(*) as n from {{ t.large }} as large group by prefix) as q on q.prefix = p.suffix
{% endcall %}
