{# The patterns of `source`. top_k alone raises its threshold as it finds patterns that count, but under min_interest none does
   until the end, and under a min_steps above 2 none before pass 3. Then each round tries a lower threshold, as the driver does. #}
{{ reads("source", "edges", "ancestors", "wanted") }}

{% call view("patterns") %}
from {{ shared("macros/parts/search.sql") }}
{% endcall %}

{% call when("not %s and (%s or %s > 2)" % (on.threshold, on.interest, option.min_steps)) %}
{% set start %}
select greatest(count(distinct id) // 4, 1) as floor, null::varchar as label, 0::bigint as support_count, 0::double as support,
    0 as n_steps, 0 as n_items, [[any_value(item)]] as pattern, 0::bigint as __ordinal
from {{ t.source }}
{% endset %}
{% call(previous) repeat("rounds", start) %}
{% call query() %}
{% call table("round") %}
select floor from {{ previous }} where floor is not null
{% endcall %}
{% call table("found") %}
from {{ shared("macros/parts/search.sql", min_count="coalesce(%s, 2147483647)" % scalar("round", "floor")) }}
{% endcall %}
{% call table("verdict") %}
select floor, floor = 1 or (select count(*) from {{ t.found }}) = coalesce({{ given.n_patterns }}, {{ option.top_k }}) as done from {{ t.round }}
{% endcall %}
select null::bigint as floor, * from {{ t.found }} where {{ scalar("verdict", "done") }}
union all by name
select greatest(floor // 4, 1) as floor from {{ t.verdict }} where not done
{% endcall %}
{% endcall %}
{% call view("patterns") %}
select * exclude (floor) from {{ t.rounds }} where floor is null
{% endcall %}
{% endcall %}
from {{ t.patterns }}
