{# shorter(node, sub): each pattern found, without its last, its first or an inner item. #}
{% call view("shorter") %}
select id as node, prefix as sub from {{ t.found }} as found
union all
select id, suffix from {{ t.found }} as found
union all
select node, sub from {{ t.found_subs }} as subs
{% endcall %}
