{# Ends a pass: Lk, and its subs (see prune.sql), from those of the pass before. #}
{% from "bits.sql" import pack %}

{% call table("shorter") %}
select id, {{ pack("prefix", "code") }} as pattern_key from {{ t.large }} as large
{% endcall %}

{% include "gsp/large.sql" %}

{% call table("subs") %}
select wanted.id as node, shorter.id as sub
from (
    select l.id, {{ pack("s.sub", "l.code") }} as pattern_key
    from {{ t.large }} as l join {{ t.subs }} as s on s.node = l.prefix
    union all
    select l.id, c.sibling
    from {{ t.large }} as l join {{ t.counted }} as c on c.prefix = l.prefix and c.code = l.code
) as wanted
join {{ t.shorter }} as shorter on shorter.pattern_key = wanted.pattern_key
{% endcall %}
