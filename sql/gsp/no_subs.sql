{# Patterns of one or two items have no inner item to delete (see prune.sql). #}
{% call view("subs") %}
select id as node, id as sub from {{ t.large }} as large where false
{% endcall %}
