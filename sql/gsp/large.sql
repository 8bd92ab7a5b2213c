{# Lk: the counted patterns, numbered in their own order after those of the pass before.
   A pair or an item set gets a link of its own. Any other pattern ends as its suffix does. #}
{% call table("large") %}
select id, prefix, suffix, code, coalesce(link, 2 * id + code % 2) as link,
    n_steps, n_items, marks, support_count, witness
from (
    select c.*, cast(
        (select max(id) from {{ t.large }} as large) + row_number() over (order by prefix, code % 2, code) as int
    ) as id
    from {{ t.counted }} as c
) as numbered
{% endcall %}

{% call when(on.rising) %}
{% include "gsp/top_k.sql" %}
{% endcall %}
