{# The spots of the links, laid end to end, so that "this link from this spot" is the number start + spot.
   DuckDB looks up such a key in an array, at twice the speed of a hash table, if it stays under a million.
   So there the driver lays out only the links that a pass uses. #}
{% call table("lanes") %}
select link, width, cast(sum(width) over (order by link) - width as bigint) as start
from {{ t.widths }} as widths
{% if on.lanes_each_pass %}
where link in (select link from {{ t.candidates }} as candidates)
{% endif %}
{% endcall %}
