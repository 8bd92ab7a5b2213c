{# From levels(entry, item, depth, name), a dimension table's cells counted from the top: edges(child, parent).
   A node is named by its path. An empty level is skipped, but leaves its slash. #}
{% set start %}
select entry, item, depth, name, coalesce(name, '') as path,
    replace(replace(coalesce(name, ''), '%', '%25'), '/', '%2F') || '/' as spelled, cast(null as varchar) as parent
from {{ t.levels }} as levels where depth = 1
{% endset %}
{% call(previous) repeat("paths", start) %}
select l.entry, l.item, l.depth, l.name, p.path || '/' || coalesce(l.name, '') as path,
    p.spelled || replace(replace(coalesce(l.name, ''), '%', '%25'), '/', '%2F') || '/' as spelled,
    case when p.name is null then p.parent else p.spelled end as parent
from {{ previous }} as p
join {{ t.levels }} as l on l.entry = p.entry and l.depth = p.depth + 1
{% endcall %}

{% call table("paths") %}
select * from {{ t.paths }} as paths
{% endcall %}

{# Where a path would also name an item or another node, its spelled-out form takes over. #}
{% call table("nodes") %}
select spelled, parent, case
    when count(*) over (partition by path) > 1
        or path in (select item from {{ t.levels }} as levels union select cast(item as varchar) from {{ t.source }} as source)
    then spelled else path
end as path
from (select distinct spelled, parent, path from {{ t.paths }} as paths where name is not null) as nodes
{% endcall %}

{% call view("edges") %}
select n.path as child, above.path as parent
from {{ t.nodes }} as n
join {{ t.nodes }} as above on above.spelled = n.parent
union all
select p.item, n.path
from {{ t.paths }} as p
join {{ t.nodes }} as n on n.spelled = case when p.name is null then p.parent else p.spelled end
where p.depth = (select max(depth) from {{ t.levels }} as levels)
{% endcall %}
