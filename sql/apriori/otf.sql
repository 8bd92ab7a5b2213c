{# otf-generate: x from Lk and y from L(stride) make a candidate in each customer's sequence where end(x) < start(y).
   Generating and counting are the same join, of the kernel's `ends` with the `starts` of starts.sql. #}
{% hands_on "C" ~ (k + stride), "L" ~ (k + stride) %}
{% from "apriori/columns.sql" import columns, sized with context %}
{% from "count/masks.sql" import support with context %}
{% from "pattern.sql" import min_count with context %}
{% set length = k + stride %}

{% call table("C" ~ length) %}
select {{ columns("x", upto(k)) }},
    {% for i in upto(stride) %}y.litemset{{ i }} as litemset{{ k + i }}, {% endfor %}met.support_count
from (
    select ends.pattern_id as x, starts.id as y, {{ support("ends.mask & starts.mask") }} as support_count
    from {{ t.ends }} as ends
    join {{ t.parents }} as x on x.id = ends.pattern_id
    join {{ t.starts }} as starts on starts.symbol = x.litemset{{ k }} and starts.occurrence = ends.occurrence
    where (ends.mask & starts.mask) <> {{ engine.NOBODY }}
    group by ends.pattern_id, starts.id
) as met
join {{ t.parents }} as x on x.id = met.x
join {{ t.tails }} as y on y.id = met.y
{% endcall %}

{% call table("L" ~ length) %}
select {{ columns("c", upto(length)) }}, c.support_count
from {{ sized("C" ~ length, length) }} as c
where c.support_count >= {{ min_count() }} and c.n_items <= {{ option.max_items }}
{% endcall %}
