{# Under a max_gap: each occurrence in `firsts`, with each one in `seconds` that may follow it. #}
{% from "count/planner.sql" import streamed with context %}
{% from "count/shards.sql" import same_shard with context %}

{% call view("successions") %}
select a.*, b.symbol as b, b.spot as next_spot, b.repeated as b_repeated
from (select a.*, cast(unnest(generate_series(after, upto)) as int) as target from {{ t.firsts }} as a{{ streamed() }}) as a
join {{ t.seconds }} as b on b.position = a.target{{ same_shard("b", "a") }}
{% endcall %}
