{# One row for each finding. The pieces of a real pattern are significant too, and so is much that extends it.
   From `kept` and its `evidence`, this drops what only echoes other patterns. It decides what is shown, never what is true. #}
{% hands_on kept %}
{% include "significant/peaks.sql" %}
{% include "phases/members.sql" %}

{% call table("members") %}
select members.id, step, symbol, k, place, score, x - expected_count as excess
from {{ t.members }} as members join {{ t.ranked }} as ranked on ranked.id = members.id
{% endcall %}

{# What a pattern says: of each two items, that a comes before b, or with it. A single item says only that it is there. #}
{% macro statements(members, each_item="a.k = 1") -%}
select distinct a.id, a.k, a.place, a.excess, a.symbol as a, b.symbol as b, a.step = b.step as together
from {{ members }} as a
join {{ members }} as b on b.id = a.id
where a.step < b.step or a.step = b.step and (a.symbol < b.symbol or a.symbol = b.symbol and {{ each_item }})
{%- endmacro %}
{% macro same(x, y) %}{{ x }}.a = {{ y }}.a and {{ x }}.b = {{ y }}.b and {{ x }}.together = {{ y }}.together{% endmacro %}

{# An item or a pair goes if the longer patterns that hold it make up most of its excess over chance. #}
{% call table("said") %}{{ statements(t.members, "true") }}{% endcall %}
{% call table("members") %}
select members.* from {{ t.members }} as members
anti join (
    select own.id
    from ({{ statements(t.members) }}) as own
    join {{ t.said }} as longer on {{ same("longer", "own") }} and longer.k > own.k
    where own.k <= 2
    group by own.id
    having sum(longer.excess) >= 0.75 * min(own.excess)
) as explained on explained.id = members.id
{% endcall %}

{# A pattern speaks for the ancestors and descendants of its items too. #}
{{ alias("claimed", "members") }}
{% call when(on.taxonomy) %}
{% call table("claimed") %}
select * from {{ t.members }} as members
union all
select id, step, kin.other, k, place, score, excess
from {{ t.members }} as members
join (
    select symbol, ancestor as other from {{ t.lineage }} as lineage
    union all
    select ancestor, symbol from {{ t.lineage }} as lineage
) as kin on kin.symbol = members.symbol
where kin.other in (select symbol from {{ t.members }} as members)
{% endcall %}
{% endcall %}

{% call view("first_said") %}
select a, b, together, min(place) as place from ({{ statements(t.claimed, "true") }}) as statements group by a, b, together
{% endcall %}

{% call table("first_seen") %}
select symbol, min(place) as place, min(case when k = 1 then place end) as place_alone, max(score) as score
from {{ t.claimed }} as claimed group by symbol
{% endcall %}

{# A statement is old if a stronger pattern made it, or is just one of its items. It is old too if an item is in a pattern that
   is several times as strong: the early items of that one precede everything, and a cohort's items lift whatever holds them. #}
{% call view("judged") %}
select own.id, own.k, own.place, own.a, own.b,
    greatest(a.place, b.place) = own.place and ranked.is_strict and {{ option.shuffled }} as has_new_item,
    least(said.place, a.place_alone, b.place_alone) < own.place or greatest(a.score, b.score) > ranked.score * case
        when own.k = 2 and greatest(a.place, b.place) < own.place then 2
        when not {{ option.shuffled }} then 3
        when not ranked.is_strict then 5
        else 1e9
    end as is_old
from ({{ statements(t.members) }}) as own
join {{ t.ranked }} as ranked on ranked.id = own.id
join {{ t.first_said }} as said on {{ same("said", "own") }}
join {{ t.first_seen }} as a on a.symbol = own.a
join {{ t.first_seen }} as b on b.symbol = own.b
{% endcall %}

{# A finding is mostly new, or is a strict order that says something new of an item that no stronger one has. #}
{% call table("fresh") %}
select id, k, place, min(a) as a, min(b) as b
from {{ t.judged }} as judged
group by id, k, place
having 2 * count(case when is_old then 1 end) < count(*) or bool_or(has_new_item and not is_old)
{% endcall %}

{# An item of one season precedes or follows everything. Two pairs show that. #}
{% call table("kept") %}
select * from {{ t.kept }} as kept
where id in (
    select id from (
        select id, k, row_number() over (partition by k, a order by place) as nth_from, row_number() over (partition by k, b order by place) as nth_to
        from {{ t.fresh }} as fresh
    ) as counted
    where k <> 2 or greatest(nth_from, nth_to) <= 2
)
{% endcall %}
