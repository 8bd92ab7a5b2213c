{# From runs and nodes: matches and gaps (see matches.sql), when nothing limits how late a step may come.
   Each step then takes the first run that it can. #}
{% from "bits.sql" import pack with context %}
{% from "analysis/lists.sql" import appended, begun with context %}

{% set start %}
select n.node, r.seat, r.after
{% if detail == "times" %}
    , {{ begun("r.stamp") }} as stamps
{% elif detail == "gaps" %}
    , r.stamp, r.stamp - r.stamp as gap
{% endif %}
from {{ t.runs }} as r
join {{ t.nodes }} as n on n.item_set = r.item_set
where n.parent = 0 and r.previous = r.seat
{% endset %}
{% call(previous) repeat("reached", start) %}
select n.node, p.seat, r.after
{% if detail == "times" %}
    , {{ appended("p.stamps", "r.stamp") }} as stamps
{% elif detail == "gaps" %}
    , r.stamp, r.stamp - p.stamp as gap
{% endif %}
from {{ previous }} as p
join {{ t.nodes }} as n on n.parent = p.node
join {{ t.runs }} as r on {{ pack("r.item_set", "r.seat") }} = {{ pack("n.item_set", "p.seat") }}
where r.previous < p.after and p.after <= r.start
{% endcall %}

{# A match begins with the match of its prefix, so its earlier gaps are those of the prefixes. #}
{% if detail == "gaps" %}
{% call table("reached") %}
select node, seat, gap from {{ t.reached }} as reached
{% endcall %}

{% set start %}
select n.node, n.parent as prefix, n.step - 1 as step
from {{ t.nodes }} as n
where n.step > 2 and n.node in (select node from {{ t.asked }} as asked)
{% endset %}
{% call(previous) repeat("beginnings", start) %}
select b.node, n.parent as prefix, b.step - 1 as step
from {{ previous }} as b
join {{ t.nodes }} as n on n.node = b.prefix
where b.step > 2
{% endcall %}

{% call table("beginnings") %}
select node, prefix, step from {{ t.beginnings }} as beginnings
{% endcall %}

{% call view("gaps") %}
select r.node, a.n_steps as step, r.gap
from {{ t.reached }} as r
join {{ t.asked }} as a on a.node = r.node
where a.n_steps > 1
union all
select r.node, b.step, p.gap
from {{ t.reached }} as r
join {{ t.beginnings }} as b on b.node = r.node
join (
    select {{ pack("node", "seat") }} as holder, gap from {{ t.reached }} as reached
    where node in (select prefix from {{ t.beginnings }} as beginnings)
) as p on p.holder = {{ pack("b.prefix", "r.seat") }}
{% endcall %}
{% endif %}

{% call view("matches") %}
select r.node, r.seat{{ ", r.stamps" if detail == "times" }}
from {{ t.reached }} as r
where r.node in (select node from {{ t.asked }} as asked)
{% endcall %}
