{# Reads the texts as dates. A row is one of them with its time.
   No type has both nanoseconds and a zone, so such times are given in UTC. #}
select
    text,
{% if kind == "date" %}
    day as time
{% elif kind == "nanoseconds" %}
    try(make_timestamp_ns(epoch_seconds * 1000000000 + nanosecond)) as time
{% else %}
    {{ "make_timestamptz" if kind == "zoned" else "make_timestamp" }}(epoch_seconds * 1000000 + nanosecond // 1000) as time
{% endif %}
from (
    select *, {{ reading }} as day, ({{ reading }} - date '1970-01-01') * 86400 + seconds - coalesce(zone_seconds, 0) as epoch_seconds
    from {{ t.time_readings }}
) as days
