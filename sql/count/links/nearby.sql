{# Under a max_gap: each occurrence a in `firsts`, with `columns` of each b in `seconds` that may follow it.
   Import this `with context`. #}
{% from "count/planner.sql" import streamed with context %}
{% from "count/shards.sql" import same_shard with context %}

{% macro nearby(firsts, seconds, columns) -%}
select a.*, b.symbol as b, {{ columns }}
from (select a.*, cast(unnest(generate_series(after, upto)) as int) as target from {{ firsts }} as a{{ streamed() }}) as a
join {{ seconds }} as b on b.position = a.target{{ same_shard("b", "a") }}
{%- endmacro %}
