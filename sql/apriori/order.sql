{# Sequences of litemsets were not numbered in their own order, so those `kept` get their `ordinal` from their steps. #}
{% hands_on kept %}
{% include "phases/members.sql" %}

{% call table("kept") %}
select kept.id, kept.prefix, kept.extension, kept.n_steps, kept.n_items, kept.support_count,
    row_number() over (order by spellings.spelling) as ordinal
from {{ t.kept }} as kept
join (
    select members.id, string_agg(lpad(cast(names.ordinal as varchar), 10, '0'), '' order by members.step) as spelling
    from {{ t.members }} as members join {{ t.names }} as names on names.symbol = members.symbol
    group by members.id
) as spellings on spellings.id = kept.id
{% endcall %}
