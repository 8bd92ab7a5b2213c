{# The large patterns worth advancing: those that some candidate extends, by a new step or within the last one. #}
{% call table("parents") %}
select p.id, p.prefix, p.code, p.link, c.followed, c.widened
from {{ t.large }} as p
join (
    select prefix, min(code % 2) = 0 as followed, max(code % 2) = 1 as widened
    from {{ t.candidates }} as c group by prefix
) as c on c.prefix = p.id
{% endcall %}
