{# Drops from `kept` each pattern that is beaten by one with an item more or less. `ranked` has the `evidence`, strongest first. #}
{% hands_on kept, ranked %}
{% from "significant/scores.sql" import unpaired_score %}

{# Between near equals the longer pattern wins, as it says more. One is strict if hardly any control contradicts it. #}
{% call table("ranked") %}
select *, doubt <= 0.1 as is_strict, row_number() over (order by round(cast(ln(score + 1) + 0.08 * k as decimal(19, 8)), 6) desc, id) as place
from {{ t.evidence }} as evidence
{% endcall %}

{# An item or a pair that is in two findings is stronger than either. It cannot beat a pattern that is clearly purer. #}
{% call table("neighbours") %}
select longer.id as longer, piece.id as piece, longer.place < piece.place as longer_wins, piece.is_strict as piece_is_strict,
    case when piece.k <= 2 and longer.x * piece.y > longer.y * piece.x
        then {{ unpaired_score("longer.x", "piece.x", "longer.y", "piece.y") }} > 7 else false end as is_purer
from {{ t.shorter }} as shorter
join {{ t.ranked }} as longer on longer.id = shorter.pattern_id
join {{ t.ranked }} as piece on piece.id = shorter.subsequence
{% endcall %}

{% call table("padded") %}
select distinct longer as id from {{ t.neighbours }} as neighbours where not longer_wins and not is_purer
{% endcall %}

{# A strict piece gives way only to a pattern that is not padded itself. #}
{% call table("kept") %}
select kept.* from {{ t.kept }} as kept
anti join (
    select id from {{ t.padded }} as padded
    union
    select piece
    from {{ t.neighbours }} as neighbours left join {{ t.padded }} as padded on padded.id = neighbours.longer
    where longer_wins and (padded.id is null or not piece_is_strict)
) as beaten on beaten.id = kept.id
{% endcall %}
