{# Lk for the maximal phase. `level` has it as rows of the pattern tree (pattern.sql), with ids after `offset`, and held L(k-1).
   `level_shorter` has each without one item. That is a whole litemset or part of one: maximality goes by items. #}
{% hands_on level, level_found, level_shorter %}
{% from "apriori/columns.sql" import columns, same %}
{% from "pattern.sql" import extension, filters_met %}
{{ alias("level_before", "level") if k > 1 }}

{% call table("level") %}
select cast({{ offset }} + row_number() over () as int) as id, {{ extension("step.litemset", 0) }} as extension,
    {{ k }} as n_steps, q.*,
{% if k == 1 %}
    0 as prefix, step.n_items, step.filters_met
from {{ t.L1 }} as q
{% else %}
    p.id as prefix, p.n_items + step.n_items as n_items, {{ filters_met("p", 0, "step") }} as filters_met
from {{ t["L" ~ k] }} as q
join {{ t.level_before }} as p on {{ same("q", upto(k - 1), "p") }}
{% endif %}
join {{ t.litemsets }} as step on step.litemset = q.litemset{{ k }}
{% endcall %}

{% call view("level_found") %}
select id, prefix, extension, n_steps, n_items, filters_met, support_count from {{ t.level }} as level
{% endcall %}

{% call when(on.absorb) %}
{% call table("level_shorter") %}
select shorter.id as pattern_id, p.id as subsequence
from (
{% for i in upto(k) %}
    select q.id, {% for j in upto(k) %}{{ "subsets.subset" if j == i else "q.litemset" ~ j }} as litemset{{ j }}{{ ", " if not loop.last }}{% endfor %}

    from {{ t.level }} as q join {{ t.subsets }} as subsets on subsets.litemset = q.litemset{{ i }}{{ "\n    union all" if not loop.last }}
{% endfor %}
) as shorter
join {{ t.level }} as p on {{ same("shorter", upto(k), "p") }}
{% if k > 1 %}
union all
select shorter.id, p.id
from (
{% for i in upto(k) %}
    select q.id, {{ columns("q", upto(k, without=i)) }} from {{ t.level }} as q{{ "\n    union all" if not loop.last }}
{% endfor %}
) as shorter
join {{ t.level_before }} as p on {{ same("shorter", upto(k - 1), "p") }}
{% endif %}
{% endcall %}
{% endcall %}
