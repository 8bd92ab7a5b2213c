{# otf-generate: x from Lk and y from L(stride) make a candidate in each data sequence where
   end(x) < start(y). Generating and counting are the same join. #}
{% from "count/blocks.sql" import no_seats, support with context %}
{% from "pattern.sql" import min_count with context %}
{% from "apriori/columns.sql" import columns, sized with context %}
{% set length = k + stride %}

{% call table("C" ~ length) %}
select {{ columns("x", upto(k)) }},
    {% for i in upto(stride) %}y.litemset{{ i }} as litemset{{ k + i }}, {% endfor %}met.support_count
from (
    select e.node as x, s.id as y, {{ support("e.mask & s.mask") }} as support_count
    from {{ t.ends }} as e
    join {{ t.parents }} as x on x.id = e.node
    join {{ t.starts }} as s on s.symbol = x.litemset{{ k }} and s.spot = e.spot
    where (e.mask & s.mask) <> {{ no_seats() }}
    group by e.node, s.id
) as met
join {{ t.parents }} as x on x.id = met.x
join {{ t.tails }} as y on y.id = met.y
{% endcall %}

{% call table("L" ~ length) %}
select {{ columns("c", upto(length)) }}, c.support_count
from {{ sized("C" ~ length, length) }} as c
where c.support_count >= {{ min_count() }} and c.n_items <= {{ option.max_items }}
{% endcall %}
