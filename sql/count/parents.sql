{# The `large` patterns that a kernel must advance: those that some candidate has as its prefix, followed by a new step
   or widened in the last one. #}
{% hands_on parents %}
{% from "pattern.sql" import same_step %}

{% call table("parents") %}
select p.id, p.prefix, p.extension, p.link, c.followed, c.widened
from {{ t.large }} as p
join (
    select prefix, min({{ same_step("extension") }}) = 0 as followed, max({{ same_step("extension") }}) = 1 as widened
    from {{ t.candidates }} as c group by prefix
) as c on c.prefix = p.id
{% endcall %}
