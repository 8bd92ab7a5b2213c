{# Ends a pass, with Lk in `large`. A row of `subsequences` says that deleting an inner item (neither first nor last) of
   `pattern_id` gives the pattern `subsequence`, of L(k-1). That item is the last of the prefix, or was already an inner one there. #}
{% hands_on large, subsequences, best, threshold %}
{% from "pattern.sql" import without_last_but_one with context %}

{{ alias("large_before", "large") }}
{% include "gsp/large.sql" %}

{% call when(with_subsequences) %}
{% call table("subsequences") %}
select deletions.id as pattern_id, p.id as subsequence
from (
    select large.id, {{ engine.pack("shorter.subsequence", "large.extension") }} as pattern_key
    from {{ t.large }} as large join {{ t.subsequences }} as shorter on shorter.pattern_id = large.prefix
    union all
    select large.id, {{ without_last_but_one("p", "large.extension") }}
    from {{ t.large }} as large join {{ t.large_before }} as p on p.id = large.prefix
) as deletions
join {{ t.large_before }} as p on {{ engine.pack("p.prefix", "p.extension") }} = deletions.pattern_key
{% endcall %}
{% endcall %}
