{# From edges(child, parent): ancestors(item, ancestor), and `cycle`, whose one row has a fault if there is one.
   The climb stops as soon as some node reaches itself. #}
{% call table("edges") %}
select distinct child, parent from {{ t.edges }} as edges where child is not null and parent is not null
{% endcall %}

{% set start %}
select child as item, parent as ancestor, cast(child as varchar) || ' -> ' || cast(parent as varchar) as route
from {{ t.edges }} as edges
{% endset %}
{% call(previous) repeat("climb", start) %}
select c.item, e.parent as ancestor, min(c.route || ' -> ' || cast(e.parent as varchar)) as route
from {{ previous }} as c
join {{ t.edges }} as e on e.child = c.ancestor
where not exists (select 1 from {{ previous }} as looped where looped.item = looped.ancestor)
group by c.item, e.parent
{% endcall %}

{% call table("ancestors") %}
select item, ancestor, min(case when item = ancestor then route end) as route
from {{ t.climb }} as climb group by item, ancestor
{% endcall %}

{% call view("cycle") %}
select 'The taxonomy has a cycle: ' || min(route)
    || '. If levels of a hierarchy share names, give its table with taxonomy_levels.' as fault
from {{ t.ancestors }} as ancestors
{% endcall %}
