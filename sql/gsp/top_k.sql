{# Raises the `threshold` to what a later pattern needs to enter the top k, and drops the beaten from `large`.
   `best` holds k patterns sure to be in the answer if nothing better comes, with their ids as summaries. With `closed`
   it holds k different sets of supporters instead, since each has a closed pattern of its own. #}
{% hands_on large, best, threshold %}
{% from "pattern.sql" import min_count, passes_filters with context %}

{% call table("best") %}
select support_count, summary
from (
    select support_count, summary from {{ t.best }} as best
    union
    select support_count, case when {{ option.checksums }} then summary else id end
    from {{ t.large }} as large where {{ passes_filters("large") }}
) as contenders
where summary is not null
order by support_count desc, summary
limit {{ option.top_k }}
{% endcall %}

{# A longer pattern loses a tie, unless it can absorb the shorter one. #}
{% call table("threshold") %}
select greatest({{ min_count() }}, case
    when count(*) = {{ option.top_k }} then min(support_count) + case when {{ option.checksums }} then 0 else 1 end
end) as least_count
from {{ t.best }} as best
{% endcall %}

{% call table("large") %}
select * from {{ t.large }} as large
where support_count >= {{ min_count() }} or id in (select summary from {{ t.best }} as best)
{% endcall %}
