{# Ends a pass: Lk, and its subs (see prune.sql), from those of the pass before. #}
{% from "bits.sql" import pack %}
{% from "pattern.sql" import sibling with context %}

{% call view("before") %}
select id, prefix, code from {{ t.large }} as large
{% endcall %}

{% include "gsp/large.sql" %}

{% call when(on.subs) %}
{% call table("subs") %}
select wanted.id as node, b.id as sub
from (
    select l.id, {{ pack("s.sub", "l.code") }} as pattern_key
    from {{ t.large }} as l join {{ t.subs }} as s on s.node = l.prefix
    union all
    select l.id, {{ sibling("p", "l.code") }}
    from {{ t.large }} as l join {{ t.before }} as p on p.id = l.prefix
) as wanted
join {{ t.before }} as b on {{ pack("b.prefix", "b.code") }} = wanted.pattern_key
{% endcall %}
{% endcall %}
