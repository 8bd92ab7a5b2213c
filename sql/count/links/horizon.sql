{# With a limit on steps, drops the occurrences that no earliest match can reach, so that a long sequence
   costs only what the answer needs. After each step, the horizon moves to the farthest "next occurrence".
   Not for item sets, whose next occurrence can lie beyond those of their items. #}
{% set start %}
select seat, 1 as n_steps, max(position) as position, max(after) as after
from {{ t.occurrences }} as o where previous is null group by seat
{% endset %}
{% call(previous) repeat("horizons", start) %}
select h.seat, h.n_steps + 1 as n_steps, max(o.position) as position, max(o.after) as after
from {{ previous }} as h
join {{ t.occurrences }} as o on o.seat = h.seat
where h.n_steps < least({{ option.max_steps }}, {{ option.max_items }}) and o.position > h.position and o.previous < h.after
group by h.seat, h.n_steps
{% endcall %}

{% call table("occurrences") %}
select o.*
from {{ t.occurrences }} as o
join (select seat, max(position) as horizon from {{ t.horizons }} as horizons group by seat) as h on h.seat = o.seat
where o.position <= h.horizon or {{ item_sets }}
{% endcall %}
