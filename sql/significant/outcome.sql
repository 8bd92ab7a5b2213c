{# What comes before the outcome? A case is the history before a sequence's first outcome. Its control is a history of as
   many transactions, from a point of another life that is as far along and as busy, and that no outcome has reached or
   follows at once. This is a nested case-control study. The one row of `matching` says how that went. #}
{% hands_on source, controls, matching %}
{% from "significant/random.sql" import random with context %}

{% call view("outcomes") %}
select sequence, nth from {{ t.events }} as events where cast(item as varchar) = {{ option.outcome }}
{% endcall %}
{% call when(on.taxonomy) %}
{% call view("outcomes") %}
select sequence, nth from {{ t.outcomes }} as outcomes
union all
select sequence, nth from {{ t.events }} as events
where item in (select item from {{ t.ancestors }} as ancestors where cast(ancestor as varchar) = {{ option.outcome }})
{% endcall %}
{% endcall %}
{% call table("outcomes") %}
select sequence, min(nth) as nth from {{ t.outcomes }} as outcomes group by sequence
{% endcall %}

{# From each transaction, the lookback reaches to the `earliest`. #}
{% call view("reaches") %}
select distinct sequence, nth, 1 as earliest from {{ t.events }} as events
{% endcall %}
{% call when(on.lookback) %}
{% call view("reaches") %}
select sequence, nth, min(nth) over (
    partition by sequence order by clock range between {{ engine.frame_bound(constant(option.lookback)) }} preceding and current row
) as earliest
from (select sequence, nth, {{ clock_of("min(time)") }} as clock from {{ t.events }} as events group by sequence, nth) as transactions
{% endcall %}
{% endcall %}

{# The points where a history can end. Two are comparable if they are of one `stratum`: the same number of transactions
   within the lookback, and about the same number in all. #}
{% call table("cuts") %}
select cuts.sequence, cuts.nth, coalesce(cuts.nth + 1 = outcomes.nth, false) as is_case, next_length,
    64 * cast(cuts.nth - earliest + 1 as bigint) + cast(floor(ln(cuts.nth + 0.5) / ln(2)) as int) as stratum,
    {{ random("cuts.sequence", "cuts.nth") }} as lot
from (
    select *, nth + 1 - lead(earliest) over (partition by sequence order by nth) as next_length from {{ t.reaches }} as reaches
) as cuts
left join {{ t.outcomes }} as outcomes on outcomes.sequence = cuts.sequence
where outcomes.nth is null or cuts.nth < outcomes.nth
{% endcall %}

{# Within a stratum, the nth case drawn gets the nth control drawn. A sequence offers at most one control there. #}
{% call table("drawn") %}
select sequence, nth, is_case, next_length, stratum, row_number() over (partition by stratum, is_case order by lot, sequence) as draw
from (
    select *, row_number() over (partition by stratum, is_case, sequence order by {{ random("sequence", "(-nth)") }}, nth) as offer
    from {{ t.cuts }} as cuts
    where stratum in (select stratum from {{ t.cuts }} as cuts where is_case)
) as offered
where offer = 1
{% endcall %}

{# A case for which none is left is its own control, which makes it no evidence either way. #}
{% call table("pairs") %}
select cases.sequence, cases.nth, cases.next_length as length, others.sequence is not null as is_matched,
    coalesce(others.sequence, cases.sequence) as control_sequence, coalesce(others.nth, cases.nth) as control_nth
from {{ t.drawn }} as cases
left join {{ t.drawn }} as others on others.stratum = cases.stratum and others.draw = cases.draw and not others.is_case
where cases.is_case
{% endcall %}

{% macro histories(id, sequence, last) -%}
select {{ id }} as id, events.time, events.item
from {{ t.pairs }} as pairs
join {{ t.events }} as events on events.sequence = {{ sequence }}
where events.nth between {{ last }} - pairs.length + 1 and {{ last }}
{%- endmacro %}

{# A case counts even if nothing came before its outcome. #}
{% call table("source") %}
{{ histories("2 * pairs.sequence", "pairs.sequence", "pairs.nth") }}
union all
select 2 * sequence, null, null from {{ t.outcomes }} as outcomes
{% endcall %}

{% call table("controls") %}
{{ histories("2 * pairs.sequence + 1", "pairs.control_sequence", "pairs.control_nth") }}
{% endcall %}

{% call table("matching") %}
select (select count(*) from {{ t.pairs }} as pairs where length > 0 and not is_matched) as n_unmatched,
    case when count(*) = 0 then 'No sequence has the outcome ''' || {{ option.outcome }} || '''.' end as fault
from {{ t.outcomes }} as outcomes
{% endcall %}
