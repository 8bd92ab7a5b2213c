{# The large patterns that may still gain an item. One at max_steps can only widen its last step. #}
{% from "pattern.sql" import min_count with context %}

{% call view("growing") %}
select * from {{ t.large }} as p where n_items < {{ option.max_items }} and support_count >= {{ min_count() }}
{% endcall %}

{% call when(on.max_steps) %}
{% call view("growing") %}
select * from {{ t.growing }} as p
where n_steps < {{ option.max_steps }} or suffix in (select prefix from {{ t.large }} as q where code % 2 = 1)
{% endcall %}
{% endcall %}
