{# From source and the tree: runs(item_set, seat, start, position). In the sequence at that seat, the transactions
   from `start` to `position` hold the step, and no fewer do. `previous` is where the run before it starts.
   If some `detail` is wanted, `stamp` makes from a source row what a match records of each step: its time, in some form. #}
{% from "analysis/lists.sql" import id_order with context %}
{% from "bits.sql" import pack with context %}
{% set stamped = ", stamp" if detail else "" %}

{% call view("aliases") %}
select item, symbol from {{ t.alphabet }} as alphabet
{% endcall %}

{% call when(on.taxonomy) %}
{% call table("aliases") %}
select item, symbol from {{ t.aliases }} as aliases
union all
select d.item, a.symbol from {{ t.ancestors }} as d join {{ t.alphabet }} as a on a.item = d.ancestor
{% endcall %}
{% endcall %}

{# Under `adjacent` a transaction of other items still separates its neighbours, so it takes a position. #}
{% call table("hits") %}
select e.id, e.time, a.symbol{% if detail %}, min({{ stamp("e") }}) as stamp{% endif %}

from {{ t.source }} as e
join {{ t.aliases }} as a on a.item = e.item
where e.id is not null and e.time is not null
group by e.id, e.time, a.symbol
union all
select e.id, e.time, null{{ ", null" if detail }}
from {{ t.source }} as e
where {{ option.adjacent }} and e.id is not null and e.time is not null and e.item is not null
{% endcall %}

{# Each sequence owns a range of positions, and its seat is the unused one before them. #}
{% call table("seats") %}
select id, cast(sum(n_hits + 1) over (order by {{ id_order("id") }} rows between unbounded preceding and current row) - n_hits as int) as seat
from (select id, count(*) as n_hits from {{ t.hits }} as hits group by id) as sequences
{% endcall %}

{% call table("placed") %}
select * from (
    select s.seat, h.symbol, h.time{{ stamped }},
        s.seat + cast(dense_rank() over (partition by s.seat order by h.time) as int) as position
    from {{ t.hits }} as h
    join {{ t.seats }} as s on s.id = h.id
) as numbered
where symbol is not null
{% endcall %}

{% call when(on.timed) %}
{% call view("transactions") %}
select seat, position, min(time) as time from {{ t.placed }} as placed group by seat, position
{% endcall %}
{% include "gsp/limits.sql" %}
{% endcall %}

{# Seen from `position`, the symbol last occurred at `start`, which is within the window. #}
{% call view("covers") %}
select symbol, seat, position as start, position{{ stamped }} from {{ t.placed }} as placed
{% endcall %}

{% call when(route.windowed) %}
{% call table("covers") %}
select symbol, seat, start, cast(position as int) as position
    {%- if detail %}, case when position = start then stamp end as stamp{% endif %}

from (
    select symbol, seat, start{{ stamped }}, unnest(generate_series(start, last_position)) as position
    from (
        select c.symbol, c.seat, c.start{{ stamped }},
            least(l.window_end, lead(c.start) over (partition by c.symbol, c.seat order by c.start) - 1) as last_position
        from {{ t.covers }} as c
        join {{ t.limits }} as l on l.position = c.start
    ) as occurrences
) as spread
{% endcall %}
{% endcall %}

{% set start %}
select s.item_set, c.seat, c.start, c.position{{ stamped }}
from {{ t.covers }} as c
join {{ t.item_sets }} as s on s.symbol = c.symbol
where s.smaller = 0
{% endset %}
{% call(previous) repeat("covered", start) %}
select s.item_set, p.seat, least(p.start, c.start) as start, p.position
    {%- if detail %}, coalesce(p.stamp, c.stamp) as stamp{% endif %}

from {{ previous }} as p
join {{ t.item_sets }} as s on s.smaller = p.item_set
join {{ t.covers }} as c on {{ pack("c.symbol", "c.position") }} = {{ pack("s.symbol", "p.position") }}
{% endcall %}

{% call table("runs") %}
select item_set, seat, previous, start, position, position + 1 as after{{ stamped }}
from (
    select c.*, coalesce(lag(c.start) over (partition by c.item_set, c.seat order by c.position), c.seat) as previous
    from {{ t.covered }} as c
    where c.item_set in (select item_set from {{ t.nodes }} as nodes)
) as ordered
where previous < start
{% endcall %}

{% call when(on.timed) %}
{% call table("runs") %}
select r.item_set, r.seat, r.previous, r.start, r.position, e.after, s.upto, s.deadline{{ stamped }}
from {{ t.runs }} as r
join {{ t.limits }} as s on s.position = r.start
join {{ t.limits }} as e on e.position = r.position
{% endcall %}
{% endcall %}
