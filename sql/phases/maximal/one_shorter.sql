{# The maximal phase, and its closed variant: drops what a kept pattern of one more item absorbs.
   `shorter(node, sub)` has each pattern without one of its items. Mostly that is all it takes: see contained.sql. #}
{% call table("kept") %}
select * from {{ t.kept }} as p
anti join (
    select s.sub, q.support_count
    from {{ t.shorter }} as s
    join {{ t.kept }} as q on q.id = s.node
) as q on q.sub = p.id
    and case when {{ option.closed }} then q.support_count else 0 end = case when {{ option.closed }} then p.support_count else 0 end
{% endcall %}
