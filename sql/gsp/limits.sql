{# The time constraints as positions: every comparison of times happens here, once.
   From transactions(customer, position, time), `limits` has for each of them:

   after        the first one where the next step may start, if a step ends here
   upto         the last one where the next step may end, if a step starts here
   window_end   the last one where a step may end, if it starts here
   deadline     the last one where the pattern may end, if it starts here #}
{% hands_on limits %}

{% set last_position -%}
max(position) over (partition by customer order by clock rows between unbounded preceding and unbounded following)
{%- endset %}

{% macro last_within(duration, otherwise) -%}
{% set duration = constant(duration) %}
{% if duration is none -%}
{{ otherwise }}
{%- else -%}
case when {{ duration }} is null then {{ otherwise }} else max(position) over (
        partition by customer order by clock range between current row and {{ engine.frame_bound(duration) }} following
    ) end
{%- endif %}
{%- endmacro %}

{% call table("limits") %}
select customer, position,
    {{ last_within(option.min_gap, "position") }} + 1 as after,
    least(
        {{ last_within(option.max_gap, last_position) }},
        case when {{ option.adjacent }} then position + 1 else {{ last_position }} end
    ) as upto,
    least(
        {{ last_within(option.window_size, "position") }},
        {{ last_within(option.max_span, last_position) }}
    ) as window_end,
    {{ last_within(option.max_span, last_position) }} as deadline
from (select customer, position, {{ clock_of("time") }} as clock from {{ t.transactions }} as transactions) as transactions
{% endcall %}
