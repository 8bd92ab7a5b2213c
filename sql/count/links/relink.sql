{# The join leaves `candidates` of one step without a link. Each takes that of its equal among the `litemsets`, or is not large.
   Those have ids of their own, so the two are matched by the link of their prefix. #}
{% hands_on candidates %}
{% from "pattern.sql" import link %}

{% call view("candidates") %}
select c.id, c.prefix, c.suffix, c.extension, coalesce(c.link, known.link) as link, c.n_steps, c.n_items, c.filters_met
from {{ t.candidates }} as c
left join (
    select p.id as prefix, litemsets.extension, litemsets.link
    from {{ t.large }} as p
    join {{ t.litemsets }} as litemsets on {{ link("litemsets.prefix", 1) }} = p.link
    where p.n_steps = 1
) as known on known.prefix = c.prefix and known.extension = c.extension
where coalesce(c.link, known.link) is not null
{% endcall %}
