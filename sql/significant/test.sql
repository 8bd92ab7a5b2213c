{# Leaves in `kept` the patterns that the cases have more often than their controls, beyond chance. `evidence` has their figures:
   a pattern of k items is in x cases and y controls, and `doubt` is the evidence against it as a share of that for it. #}
{% hands_on kept, evidence %}
{% from "significant/scores.sql" import paired_score, penalty, unpaired_score %}

{% call table("sides") %}
select totals.n_sequences as n_cases, space.n_items, space.n_tests, case
    when {{ option.paired }} then totals.n_sequences
    else (select greatest(count(distinct id), 1) from {{ t.controls }} as controls where not {{ option.paired }})
end as n_controls
from {{ t.totals }} as totals, {{ t.search_space }} as space
{% endcall %}

{% call view("counts") %}
select kept.id, kept.n_items as k, kept.support_count as x, {{ engine.high("found.summary") }} as y, {{ engine.low("found.summary") }} as shared
from {{ t.kept }} as kept join {{ t.found }} as found on found.id = kept.id
{% endcall %}

{% call table("evidence") %}
select * from (
    select id, k, x, y, y * one_control as expected_count, one_control, doubt, score, score - penalty as corrected_score
    from (
        select id, k, x, y, n_cases / cast(n_controls as double) as one_control, {{ penalty("k", "sides") }} as penalty,
            case when {{ option.paired }} then {{ paired_score("x - shared", "y - shared") }}
                else {{ unpaired_score("x", "n_cases", "y", "n_controls") }} end as score,
            case when {{ option.paired }} then (y - shared) / cast(x - shared as double)
                else y * n_cases / cast(x * n_controls as double) end as doubt
        from {{ t.counts }} as counts, {{ t.sides }} as sides
        where x * n_controls > y * n_cases
    ) as scored
) as corrected
where corrected_score >= -ln({{ option.alpha }})
{% endcall %}

{% call view("kept") %}
select * from {{ t.kept }} as kept where id in (select id from {{ t.evidence }} as evidence)
{% endcall %}
