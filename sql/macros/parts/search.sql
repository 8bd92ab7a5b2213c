{# The patterns of `source`, at the threshold that the options give. #}
{% from "macros/events.sql" import clock_of, item_order %}
{{ reads("source", "edges", "ancestors", "wanted", "controls", "search_space") }}
{# Conditions are settled as a call is bound, so a top_k that changes from round to round comes as `n_patterns`. #}
{% set option = dict(option, top_k="coalesce(%s, %s)" % (given.n_patterns, option.top_k)) %}
{% include "macros/search.sql" %}
from {{ t.patterns }}
