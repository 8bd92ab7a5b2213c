{# Patterns of litemsets were not numbered in order, so they are ranked by their steps here. #}
{% include "phases/members.sql" %}

{% call table("kept") %}
select k.id, k.prefix, k.code, k.n_steps, k.n_items, k.support_count, row_number() over (order by s.spelling) as place
from {{ t.kept }} as k
join (
    select m.id, string_agg(lpad(cast(n.place as varchar), 10, '0'), '' order by m.step) as spelling
    from {{ t.members }} as m join {{ t.names }} as n on n.symbol = m.symbol
    group by m.id
) as s on s.id = k.id
{% endcall %}
