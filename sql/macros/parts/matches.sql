{# Who in `source` has the patterns of `entry_items`, and when. #}
{% from "macros/events.sql" import clock_of, item_order %}
{{ reads("source", "ancestors", "entry_items") }}
{% macro stamp(row) %}{{ row }}.written{% endmacro %}
{% set detail, several = "times", true %}
{% set route = {"windowed": on.windowed, "bounded": on.bounded, "greedy": "not " ~ on.bounded} %}
{% include "analysis/matches.sql" %}
{% include "analysis/match.sql" %}
from {{ t.answer }}
