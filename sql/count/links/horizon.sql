{# A speed-up under max_steps or max_items: drops the `occurrences` that no earliest match can get to, so that a long
   sequence costs only what the answer needs. With each step, the horizon moves to the farthest next occurrence.
   Not if `any_litemsets`, whose next occurrence can lie beyond those of their items. #}
{% hands_on occurrences %}

{% set start %}
select customer, 1 as n_steps, max(position) as position, max(after) as after
from {{ t.occurrences }} as occurrences where previous is null group by customer
{% endset %}
{% call(previous) repeat("horizons", start) %}
select horizons.customer, horizons.n_steps + 1 as n_steps, max(later.position) as position, max(later.after) as after
from {{ previous }} as horizons
join {{ t.occurrences }} as later on later.customer = horizons.customer
where horizons.n_steps < least({{ option.max_steps }}, {{ option.max_items }})
    and later.position > horizons.position and later.previous < horizons.after
group by horizons.customer, horizons.n_steps
{% endcall %}

{% call table("occurrences") %}
select occurrences.*
from {{ t.occurrences }} as occurrences
join (select customer, max(position) as position from {{ t.horizons }} as horizons group by customer) as horizons
    on horizons.customer = occurrences.customer
where occurrences.position <= horizons.position or {{ any_litemsets }}
{% endcall %}
