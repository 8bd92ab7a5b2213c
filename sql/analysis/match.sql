{# From matches: who has each pattern, and when. With `several` patterns, each row names its own. #}
{% hands_on answer %}

{% call table("answer") %}
select {{ "asked.label, asked.pattern, " if several }}customers.id, matches.stamps as times, matches.node as __node, matches.customer as __customer
from {{ t.matches }} as matches
join {{ t.customers }} as customers on customers.customer = matches.customer
join {{ t.asked }} as asked on asked.node = matches.node
{% endcall %}
