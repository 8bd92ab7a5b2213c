{# The sort and litemset phases inside a macro, as algorithms/sequences.py plays them. #}
{% from "macros/passes.sql" import litemset_phase, part, singles with context %}
{{ events(options.plain_checks) }}
{{ check() }}
{% include "phases/items.sql" %}
{{ singles() }}
{% include "gsp/no_subs.sql" %}
{% include "phases/sort.sql" %}
{% include "count/links/occurrences.sql" %}
{% include "phases/litemset/no_spots.sql" %}
{% include "phases/litemset/pairs.sql" %}
{% include "gsp/pairs.sql" %}
{{ litemset_phase() }}
{% call view("found") %}
from {{ t.singles }} union all from {{ t.litemsets }}
{% endcall %}
{% call view("all_holders") %}
select symbol as node, seat, position from {{ t.occurrences }}
union all
select node, seat, position from {{ t.holders }}
{% endcall %}
{% include "phases/litemset/number.sql" %}
