{# Makes "this link from this spot" one number: a candidate's `start` plus the spot, which is a `place` in `targets`.
   DuckDB looks up such a key in an array, at twice the speed of a hash table, if it stays under a million. So there
   the spots of the links are laid end to end: those that the pass uses or, in a macro, all of them once. #}
{% from "bits.sql" import pack %}
{% from "count/shards.sql" import shard_of with context %}

{% macro lanes() %}
{% call table("lanes") %}
select link, width, cast(sum(width) over (order by link) - width as bigint) as start
from {{ t.widths }} as widths
{% if not on.hashed_once %}
where link in (select link from {{ t.candidates }} as candidates)
{% endif %}
{% endcall %}
{% endmacro %}

{% macro look_ups() %}
{% if dialect == "duckdb" %}
{{ lanes() if not on.hashed_once }}
{% call view("sources") %}
select c.id, c.prefix, l.start, l.width from {{ t.candidates }} as c join {{ t.lanes }} as l on l.link = c.link
{% endcall %}
{% call view("targets") %}
select l.start + r.spot as place, r.block, r.mask from {{ t.reach }} as r join {{ t.lanes }} as l on l.link = r.link
{% endcall %}
{% else %}
{% call view("sources") %}
select id, prefix, {{ pack("link", 0) }} as start, 2147483647 as width from {{ t.candidates }} as c
{% endcall %}
{% call view("targets") %}
select {{ pack("link", "spot") }} as place, block, mask{{ shard_of("r") }}
from {{ t.reach }} as r where link in (select link from {{ t.candidates }} as candidates)
{% endcall %}
{% endif %}
{% endmacro %}
