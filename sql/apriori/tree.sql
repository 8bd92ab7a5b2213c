{# Lk as rows of the pattern tree (see pattern.sql), with ids after `offset`, and each of them without one item.
   That item is either a whole litemset or part of one: maximality goes by item sets, not by their ids. #}
{% from "pattern.sql" import marks with context %}
{% from "apriori/columns.sql" import columns, same with context %}

{% call table("level") %}
select cast({{ offset }} + row_number() over () as int) as id, 2 * l.litemset as code, {{ k }} as n_steps, s.*,
{% if k == 1 %}
    0 as prefix, l.n_items, l.marks
from {{ t.L1 }} as s
{% else %}
    p.id as prefix, p.n_items + l.n_items as n_items, {{ marks("p", 0, "l.marks") }} as marks
from {{ t["L" ~ k] }} as s
join {{ t.level_before }} as p on {{ same("s", upto(k - 1), "p") }}
{% endif %}
join {{ t.litemsets }} as l on l.litemset = s.litemset{{ k }}
{% endcall %}

{% call view("level_found") %}
select id, prefix, code, n_steps, n_items, marks, support_count from {{ t.level }} as level
{% endcall %}

{% call when(on.absorb) %}
{% call table("level_shorter") %}
select s.id as node, p.id as sub
from (
{% for i in upto(k) %}
    select q.id, {% for j in upto(k) %}{{ "u.subset" if j == i else "q.litemset" ~ j }} as litemset{{ j }}{{ ", " if not loop.last }}{% endfor %}

    from {{ t.level }} as q join {{ t.subsets }} as u on u.litemset = q.litemset{{ i }}{{ "\n    union all" if not loop.last }}
{% endfor %}
) as s
join {{ t.level }} as p on {{ same("s", upto(k), "p") }}
{% if k > 1 %}
union all
select s.id, p.id
from (
{% for i in upto(k) %}
    select q.id, {{ columns("q", upto(k, without=i)) }} from {{ t.level }} as q{{ "\n    union all" if not loop.last }}
{% endfor %}
) as s
join {{ t.level_before }} as p on {{ same("s", upto(k - 1), "p") }}
{% endif %}
{% endcall %}
{% endcall %}
