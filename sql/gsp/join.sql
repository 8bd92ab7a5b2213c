{# GSP's join: p without its first item equals q without its last, and p gains that last item.
   `sibling` is the candidate without p's last item. A max_gap spares it if that item is a step between two others. #}
{% from "bits.sql" import pack %}
{% from "pattern.sql" import marks, min_count with context %}

{% call view("candidates") %}
select {{ pack("p.id", "q.code") }} as id, p.id as prefix, q.id as suffix, q.code,
    case when p.n_steps > 1 or q.code % 2 = 0 then q.link end as link,
    p.n_steps + 1 - q.code % 2 as n_steps, p.n_items + 1 as n_items,
    {{ marks("p", "q.code", "q.last_marks") }} as marks,
    case
        when p.code % 2 = 1 then {{ pack("p.prefix", "q.code") }}
        when q.code % 2 = 1 or not {{ o.contiguous }} then {{ pack("p.prefix", "(q.code & (-2))") }}
    end as sibling
from {{ t.large }} as p, (
    select q.*, i.marks as last_marks
    from {{ t.large }} as q join {{ t.items }} as i on i.symbol = cast(q.code // 2 as int)
) as q
where p.suffix = q.prefix
    and p.n_steps - q.code % 2 < {{ o.max_steps }} and p.n_items < {{ o.max_items }}
    and p.support_count >= {{ min_count() }} and {{ part("p.id") }}
{% endcall %}
