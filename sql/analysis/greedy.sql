{# From runs and nodes: matches(node, seat, stamps), when nothing limits how late a step may come.
   Each step then takes the first run that it can. #}
{% from "bits.sql" import pack with context %}
{% from "analysis/lists.sql" import appended with context %}

{% set start %}
select n.node, r.seat, r.after{% if stamp %}, [r.stamp] as stamps{% endif %}

from {{ t.runs }} as r
join {{ t.nodes }} as n on n.item_set = r.item_set
where n.parent = 0 and r.previous = r.seat
{% endset %}
{% call(previous) repeat("reached", start) %}
select n.node, p.seat, r.after{% if stamp %}, {{ appended("p.stamps", "r.stamp") }} as stamps{% endif %}

from {{ previous }} as p
join {{ t.nodes }} as n on n.parent = p.node
join {{ t.runs }} as r on {{ pack("r.item_set", "r.seat") }} = {{ pack("n.item_set", "p.seat") }}
where r.previous < p.after and p.after <= r.start
{% endcall %}

{% call view("matches") %}
select r.node, r.seat{{ ", r.stamps" if stamp }}
from {{ t.reached }} as r
where r.node in (select node from {{ t.asked }} as asked)
{% endcall %}
