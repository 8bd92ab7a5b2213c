{# A candidate of one step is a litemset. It takes that litemset's link, or is not large. #}
{% call view("candidates") %}
select c.id, c.prefix, c.suffix, c.code, coalesce(c.link, sets.link) as link, c.n_steps, c.n_items, c.marks
from {{ t.candidates }} as c
left join (
    select p.id as prefix, l.code, l.link
    from {{ t.large }} as p
    join {{ t.litemsets }} as l on 2 * l.prefix + 1 = p.link
    where p.n_steps = 1
) as sets on sets.prefix = c.prefix and sets.code = c.code
where coalesce(c.link, sets.link) is not null
{% endcall %}
