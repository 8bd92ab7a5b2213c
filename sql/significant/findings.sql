{# One row for each finding. The pieces of a real pattern are significant too, and so is much that extends it.
   From `kept` and its `evidence`, this drops what only echoes a stronger pattern. #}
{% hands_on kept %}

{# Between near equals the longer pattern wins, as it says more. #}
{% call table("ranked") %}
select id, k, score, row_number() over (order by round(cast(score * (1 + 0.02 * k) as decimal(19, 8)), 6) desc, id) as place
from {{ t.evidence }} as evidence
{% endcall %}

{# First, a pattern must beat each one that has an item more or less. #}
{% call table("kept") %}
select kept.* from {{ t.kept }} as kept
anti join (
    select distinct case when longer.place > piece.place then longer.id else piece.id end as id
    from {{ t.shorter }} as shorter
    join {{ t.ranked }} as longer on longer.id = shorter.pattern_id
    join {{ t.ranked }} as piece on piece.id = shorter.subsequence
) as beaten on beaten.id = kept.id
{% endcall %}

{% include "phases/members.sql" %}
{% call table("members") %}
select members.id, node, step, symbol, ranked.k, ranked.place, ranked.score
from {{ t.members }} as members join {{ t.ranked }} as ranked on ranked.id = members.id
{% endcall %}

{# A pattern speaks for its items, and for their ancestors and descendants. #}
{{ alias("claimed", "members") }}
{% call when(on.taxonomy) %}
{% call table("claimed") %}
select id, node, step, symbol, k, place, score from {{ t.members }} as members
union all
select id, node, step, kin.other, k, place, score
from {{ t.members }} as members
join (
    select symbol, ancestor as other from {{ t.lineage }} as lineage
    union all
    select ancestor, symbol from {{ t.lineage }} as lineage
) as kin on kin.symbol = members.symbol
where kin.other in (select symbol from {{ t.members }} as members)
{% endcall %}
{% endcall %}

{# What a pattern says: for each two of its items, that a comes before b, or with it. #}
{% macro statements(members) -%}
select distinct a.id, a.place, a.symbol as a, b.symbol as b, a.step = b.step as together
from {{ members }} as a
join {{ members }} as b on b.id = a.id and (a.step < b.step or a.step = b.step and a.symbol < b.symbol)
{%- endmacro %}

{% call table("first_said") %}
select a, b, together, min(place) as place from ({{ statements(t.claimed) }}) as statements group by a, b, together
{% endcall %}

{% call table("first_seen") %}
select symbol, min(place) as place, min(case when k = 1 then place end) as place_alone, max(score) as score
from {{ t.claimed }} as claimed group by symbol
{% endcall %}

{# Then most of what it says must be new. Nothing is, about an item that is a stronger finding by itself. #}
{% call view("echoes") %}
select own.id
from ({{ statements(t.members) }}) as own
join {{ t.first_said }} as said on said.a = own.a and said.b = own.b and said.together = own.together
join {{ t.first_seen }} as a on a.symbol = own.a
join {{ t.first_seen }} as b on b.symbol = own.b
group by own.id
having avg(case when least(said.place, a.place_alone, b.place_alone) < own.place then 1 else 0 end) >= 0.5
union all
select members.id
from {{ t.members }} as members join {{ t.first_seen }} as seen on seen.symbol = members.symbol
where members.k = 1 and seen.place < members.place
{% endcall %}

{% call table("kept") %}
select kept.* from {{ t.kept }} as kept anti join {{ t.echoes }} as echoes on echoes.id = kept.id
{% endcall %}
