{# Reads each text's readings. The one row has the number of texts, how many fit some reading, one that fits
   none, one on which the readings differ, and for each reading a text that rules it out. #}
{% set readings = readings | map("identifier") | list %}
{% set any = "coalesce(%s)" % readings | join(", ") %}
select
    count(*),
    count({{ any }}),
    min(text) filter (where {{ any }} is null),
    min(text) filter (where least({{ readings | join(", ") }}) <> greatest({{ readings | join(", ") }})),
{% for reading in readings %}
    min(text) filter (where {{ reading }} is null){{ "," if not loop.last }}
{% endfor %}
from {{ t.time_readings }}
