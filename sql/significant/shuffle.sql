{# Is it order? Each sequence is a case. Its control has the same transactions, dealt at random onto the same times. #}
{% hands_on source, controls %}
{% from "significant/random.sql" import random with context %}

{# The rows without an item let a sequence that has no events count. #}
{% call view("source") %}
select 2 * sequence as id, time, item from {{ t.events }} as events
union all
select 2 * sequence, null, null from {{ t.sequences }} as sequences
{% endcall %}

{% call view("controls") %}
select 2 * dealt.sequence + 1 as id, times.time, dealt.item
from (
    select sequence, item, dense_rank() over (partition by sequence order by {{ random("sequence", "nth") }}, nth) as nth
    from {{ t.events }} as events
) as dealt
join (select sequence, nth, min(time) as time from {{ t.events }} as events group by sequence, nth) as times
    on times.sequence = dealt.sequence and times.nth = dealt.nth
{% endcall %}
{{ store("controls") }}
