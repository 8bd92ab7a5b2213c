{# From windows and nodes: matches and gaps (see ends.sql), under max_gap, max_span or adjacent, where an early step
   can be a dead end. Forward, `ends` gets every position where a node can end, with the latest deadline that it can
   have there. Then `walk` goes back from the first. #}
{% hands_on matches, gaps, ends %}

{# Of the ends that a window may follow, the last has the most room. So each end tries only the positions
   up to where the next one takes over, which makes an equi-join that is linear in a sequence's length. #}
{% set start %}
select node, customer, position, after, upto, deadline
from {{ t.windows }} as windows
join {{ t.nodes }} as nodes on nodes.item_set = windows.item_set
where nodes.parent = 0
{% endset %}
{% call(previous) repeat("ends", start) %}
select nodes.node, windows.customer, windows.position, windows.after, windows.upto, tries.deadline
from (
    select node, upto, deadline, cast(unnest(generate_series(after, last_start)) as int) as start
    from (
        select node, after, upto, deadline,
            least(upto, deadline, lead(after) over (partition by node, customer order by position) - 1) as last_start
        from {{ previous }} as previous
        where node in (select parent from {{ t.nodes }} as nodes)
    ) as ends
) as tries
join {{ t.windows }} as windows on windows.start = tries.start
join {{ t.nodes }} as nodes on {{ engine.pack("nodes.parent", "nodes.item_set") }} = {{ engine.pack("tries.node", "windows.item_set") }}
where windows.position <= least(tries.upto, tries.deadline)
{% endcall %}

{% if detail %}
{% call table("ends") %}
select node, customer, position, upto, deadline from {{ t.ends }} as ends
{% endcall %}
{% endif %}

{% call view("matches") %}
select node, customer, min(position) as position
from {{ t.ends }} as ends
where node in (select node from {{ t.asked }} as asked)
group by node, customer
{% endcall %}

{% if detail %}
{{ store("matches") }}

{% call table("stamps") %}
select position, min(stamp) as stamp from {{ t.events }} as events group by position
{% endcall %}

{% call table("parent_ends") %}
select {{ engine.pack("ends.node", "customer") }} as end_key, nodes.parent, nodes.step, ends.position, upto, deadline, stamps.stamp,
    coalesce(lag(upto) over (partition by ends.node, customer order by ends.position), 0) as previous_upto,
    coalesce(lag(deadline) over (partition by ends.node, customer order by ends.position), 0) as previous_deadline
from {{ t.ends }} as ends
join {{ t.nodes }} as nodes on nodes.node = ends.node
join {{ t.stamps }} as stamps on stamps.position = ends.position
where ends.node in (select parent from {{ t.nodes }} as nodes)
{% endcall %}

{# Taking the earlier end of two matches, step by step, gives a match. So the lexicographically earliest match is
   the earliest in every step, and each step back can take the first end that leaves room for the rest. #}
{% set start %}
select matches.node, matches.customer, nodes.parent, nodes.step, matches.position, matches.position as last_position,
    {{ "[stamp] as stamps" if detail == "times" else "stamp, stamp - stamp as gap" }}
from {{ t.matches }} as matches
join {{ t.nodes }} as nodes on nodes.node = matches.node
join {{ t.stamps }} as stamps on stamps.position = matches.position
{% endset %}
{% call(previous) repeat("walk", start) %}
select walk.node, walk.customer, earlier.parent, earlier.step, earlier.position, walk.last_position,
    {{ "list_prepend(earlier.stamp, walk.stamps) as stamps" if detail == "times" else "earlier.stamp, walk.stamp - earlier.stamp as gap" }}
from {{ previous }} as walk
join {{ t.parent_ends }} as earlier on earlier.end_key = {{ engine.pack("walk.parent", "walk.customer") }}
where earlier.upto >= walk.position and earlier.deadline >= walk.last_position
    and (earlier.previous_upto < walk.position or earlier.previous_deadline < walk.last_position)
{% endcall %}

{% if detail == "times" %}
{% call view("matches") %}
select node, customer, stamps from {{ t.walk }} as walk where parent = 0
{% endcall %}
{% else %}
{% call view("gaps") %}
select node, step + 1 as step, gap from {{ t.walk }} as walk where position < last_position
{% endcall %}
{% endif %}
{% endif %}
