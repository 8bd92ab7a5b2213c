{# From runs and nodes: matches and gaps (see matches.sql), under max_gap, max_span or adjacent, where an early step
   can be a dead end. Forward, find every position where a node can end, with the latest deadline that it can have
   there. Then walk back from the first. #}
{% from "bits.sql" import pack with context %}
{% from "analysis/lists.sql" import begun, prepended with context %}

{# Of the ends that a run may follow, the last has the most room. So each end tries only the positions
   up to where the next one takes over, which makes an equi-join that is linear in a sequence's length. #}
{% set start %}
select n.node, r.seat, r.position, r.after, r.upto, r.deadline
from {{ t.runs }} as r
join {{ t.nodes }} as n on n.item_set = r.item_set
where n.parent = 0
{% endset %}
{% call(previous) repeat("reached", start) %}
select n.node, r.seat, r.position, r.after, r.upto, p.deadline
from (
    select node, upto, deadline, cast(unnest(generate_series(after, last_start)) as int) as start
    from (
        select node, after, upto, deadline,
            least(upto, deadline, lead(after) over (partition by node, seat order by position) - 1) as last_start
        from {{ previous }} as previous
        where node in (select parent from {{ t.nodes }} as nodes)
    ) as ends
) as p
join {{ t.runs }} as r on r.start = p.start
join {{ t.nodes }} as n on {{ pack("n.parent", "n.item_set") }} = {{ pack("p.node", "r.item_set") }}
where r.position <= least(p.upto, p.deadline)
{% endcall %}

{% if detail %}
{% call table("reached") %}
select node, seat, position, upto, deadline from {{ t.reached }} as reached
{% endcall %}
{% endif %}

{% call view("matches") %}
select node, seat, min(position) as position
from {{ t.reached }} as reached
where node in (select node from {{ t.asked }} as asked)
group by node, seat
{% endcall %}

{% if detail %}
{% call table("matches") %}
select node, seat, position from {{ t.matches }} as matches
{% endcall %}

{% call table("stamps") %}
select position, min(stamp) as stamp from {{ t.placed }} as placed group by position
{% endcall %}

{% call table("footholds") %}
select {{ pack("r.node", "r.seat") }} as holder, n.parent, n.step, r.position, r.upto, r.deadline, s.stamp,
    coalesce(lag(r.upto) over (partition by r.node, r.seat order by r.position), 0) as previous_upto,
    coalesce(lag(r.deadline) over (partition by r.node, r.seat order by r.position), 0) as previous_deadline
from {{ t.reached }} as r
join {{ t.nodes }} as n on n.node = r.node
join {{ t.stamps }} as s on s.position = r.position
where r.node in (select parent from {{ t.nodes }} as nodes)
{% endcall %}

{# Taking the earlier end of two matches, step by step, gives a match. So the lexicographically earliest match is
   the earliest in every step, and each step back can take the first end that leaves room for the rest. #}
{% set start %}
select m.node, m.seat, n.parent, n.step, m.position, m.position as last_position,
    {{ begun("s.stamp") ~ " as stamps" if detail == "times" else "s.stamp, s.stamp - s.stamp as gap" }}
from {{ t.matches }} as m
join {{ t.nodes }} as n on n.node = m.node
join {{ t.stamps }} as s on s.position = m.position
{% endset %}
{% call(previous) repeat("walk", start) %}
select w.node, w.seat, f.parent, f.step, f.position, w.last_position,
    {{ prepended("w.stamps", "f.stamp") ~ " as stamps" if detail == "times" else "f.stamp, w.stamp - f.stamp as gap" }}
from {{ previous }} as w
join {{ t.footholds }} as f on f.holder = {{ pack("w.parent", "w.seat") }}
where f.upto >= w.position and f.deadline >= w.last_position
    and (f.previous_upto < w.position or f.previous_deadline < w.last_position)
{% endcall %}

{% if detail == "times" %}
{% call view("matches") %}
select node, seat, stamps from {{ t.walk }} as walk where parent = 0
{% endcall %}
{% else %}
{% call view("gaps") %}
select node, step + 1 as step, gap from {{ t.walk }} as walk where position < last_position
{% endcall %}
{% endif %}
{% endif %}
