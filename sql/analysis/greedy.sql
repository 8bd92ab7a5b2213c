{# From windows and nodes: matches and gaps (see ends.sql), when nothing limits how late a step may come.
   Each step then takes the first window that it can. A row of `ends` is a customer's earliest match of a node. #}
{% hands_on matches, gaps, ends %}

{% set start %}
select nodes.node, windows.customer, windows.after
{% if detail %}
    , {{ "[windows.stamp] as stamps" if detail == "times" else "windows.stamp, windows.stamp - windows.stamp as gap" }}
{% endif %}
from {{ t.windows }} as windows
join {{ t.nodes }} as nodes on nodes.item_set = windows.item_set
where nodes.parent = 0 and windows.previous = windows.customer
{% endset %}
{% call(previous) repeat("ends", start) %}
select nodes.node, ends.customer, windows.after
{% if detail %}
    , {{ "list_append(ends.stamps, windows.stamp) as stamps" if detail == "times" else "windows.stamp, windows.stamp - ends.stamp as gap" }}
{% endif %}
from {{ previous }} as ends
join {{ t.nodes }} as nodes on nodes.parent = ends.node
join {{ t.windows }} as windows
    on {{ engine.pack("windows.item_set", "windows.customer") }} = {{ engine.pack("nodes.item_set", "ends.customer") }}
where windows.previous < ends.after and ends.after <= windows.start
{% endcall %}

{# A match begins with the match of its prefix, so its earlier gaps are those of the prefixes. #}
{% if detail == "gaps" %}
{% call table("ends") %}
select node, customer, gap from {{ t.ends }} as ends
{% endcall %}

{% set start %}
select node, parent as prefix, step - 1 as step
from {{ t.nodes }} as nodes
where step > 2 and node in (select node from {{ t.asked }} as asked)
{% endset %}
{% call(previous) repeat("prefixes", start) %}
select prefixes.node, nodes.parent as prefix, prefixes.step - 1 as step
from {{ previous }} as prefixes
join {{ t.nodes }} as nodes on nodes.node = prefixes.prefix
where prefixes.step > 2
{% endcall %}
{{ store("prefixes") }}

{% call view("gaps") %}
select ends.node, asked.n_steps as step, ends.gap
from {{ t.ends }} as ends
join {{ t.asked }} as asked on asked.node = ends.node
where asked.n_steps > 1
union all
select ends.node, prefixes.step, earlier.gap
from {{ t.ends }} as ends
join {{ t.prefixes }} as prefixes on prefixes.node = ends.node
join (
    select {{ engine.pack("node", "customer") }} as end_key, gap from {{ t.ends }} as ends
    where node in (select prefix from {{ t.prefixes }} as prefixes)
) as earlier on earlier.end_key = {{ engine.pack("prefixes.prefix", "ends.customer") }}
{% endcall %}
{% endif %}

{% call view("matches") %}
select node, customer{{ ", stamps" if detail == "times" }} from {{ t.ends }} as ends where node in (select node from {{ t.asked }} as asked)
{% endcall %}
