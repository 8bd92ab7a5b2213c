{# Lk takes the place of L(k-1) in `large`: the `counted` patterns, numbered in their own order after the last id.
   A pair or a litemset has no link yet, and gets one of its own. #}
{% hands_on large, best, threshold %}
{% from "pattern.sql" import link, same_step %}

{% call table("large") %}
select id, prefix, suffix, extension, coalesce(link, {{ link("id", same_step("extension")) }}) as link,
    n_steps, n_items, filters_met, support_count, summary
from (
    select counted.*, cast(
        (select max(id) from {{ t.large }} as large)
        + row_number() over (order by prefix, {{ same_step("extension") }}, extension) as int
    ) as id
    from {{ t.counted }} as counted
) as numbered
{% endcall %}

{% call when(on.rising) %}{% include "gsp/top_k.sql" %}{% endcall %}
