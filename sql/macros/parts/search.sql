{# The patterns of `source`, at the threshold that the options give. #}
{% from "macros/events.sql" import clock_of, item_order %}
{{ reads("source", "edges", "ancestors", "wanted", "controls", "search_space") }}
{% include "macros/search.sql" %}
from {{ t.patterns }}
