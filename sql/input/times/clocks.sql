{# Reads the texts as dates. The one row says whether any has a clock, or digits past the microsecond,
   and gives one with an offset and one without. #}
select
    bool_or(has_clock),
    bool_or(nanosecond % 1000 <> 0),
    min(text) filter (where zone_seconds is not null),
    min(text) filter (where zone_seconds is null)
from {{ t.time_readings }}
