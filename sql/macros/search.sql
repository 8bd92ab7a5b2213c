{# GSP inside a macro: from `source` to `patterns`, by the scripts that mining.py and algorithms/ play. #}
{% from "macros/passes.sql" import litemset_phase, part, passes, singles, unpack_patterns with context %}

{% macro second_pass() %}
{% call view("pair_counts") %}
from {{ t.pair_counts }} where {{ option.max_items }} > 1
{% endcall %}
{% include "gsp/pairs.sql" %}
{% endmacro %}

{# Inside a recursion DuckDB has no row counts. It streams whichever side of a join reads the last round,
   and hashes the other only once. So the kernel's state is made to read it, for no rows. #}
{% macro unhashed(name) %}
{% call view(name) %}
from {{ t[name] }} union all by name from {{ t.ends }} where node < 0
{% endcall %}
{% endmacro %}

{% include "phases/items.sql" %}
{{ singles() }}
{% include "gsp/no_subs.sql" %}
{% include "phases/sort.sql" %}
{% include "gsp/limits.sql" %}

{# Under a max_gap the data decides between the kernels: both are planned, and one gets no rows. #}
{% include "count/choice.sql" %}
{% macro only_if(chosen) %}
{% call when(on.contiguous ~ " and not " ~ on.slots) %}
{% for name in ["events", "limits"] %}
{% call view(name) %}
from {{ t[name] }} where (select {{ chosen }} from {{ t.choice }})
{% endcall %}
{% endfor %}
{% endcall %}
{% endmacro %}

{% call scope("passes") %}
{{ only_if("by_links") }}
{% include "count/links/occurrences.sql" %}
{% include "phases/litemset/pairs.sql" %}
{% set item_pairs = t.pair_counts %}
{% call when(on.short_patterns) %}
{% set item_sets = "exists (from " ~ item_pairs ~ ")" %}
{% include "count/links/horizon.sql" %}
{% endcall %}
{% include "count/links/extents.sql" %}
{% include "count/links/pairs.sql" %}
{% call when(on.contiguous) %}
{% include "count/links/nearby_pairs.sql" %}
{% endcall %}
{% call view("pair_counts") %}
from {{ t.pair_counts }} union all from {{ item_pairs }}
{% endcall %}
{{ second_pass() }}
{% include "count/links/links.sql" %}
{% set step_links = t.links %}
{{ litemset_phase() }}
{% include "count/links/item_sets.sql" %}
{% call table("links") %}
from {{ t.links }} union all from {{ step_links }}
{% endcall %}
{% include "count/links/reach.sql" %}
{% call table("forks") %}
select not {{ option.contiguous }} and count(*) > {{ MOST_FORKS }} * (select count(*) from {{ t.reach }}) as many from {{ t.links }}
{% endcall %}
{% call(stage) passes("passes", "ends", ["node", "spot", "null", "mask", "null"], "a as node, b as spot, d as mask", relink=true) %}
{% if stage == "count" %}
{% include "gsp/parents.sql" %}
{% include "count/links/advance.sql" %}
{% call scope("counts") %}
{{ unhashed("next_ends") }}
{% include "count/links/count.sql" %}
{% endcall %}
{% else %}
{% call view("ends") %}
from {{ t.next_ends }} where not {{ scalar("forks", "many") }}
union all
select node, spot, bit_or(mask) from {{ t.next_ends }} where {{ scalar("forks", "many") }} group by node, spot
{% endcall %}
{% endif %}
{% endcall %}
{% endcall %}

{% set by_links = t.passes %}
{% call when(on.slots ~ " or " ~ on.contiguous) %}
{% call scope("passes") %}
{{ only_if("not by_links") }}
{% include "count/slots/slots.sql" %}
{% call view("ends") %}
from {{ t.next_ends }}
{% endcall %}
{% include "count/slots/pairs.sql" %}
{{ second_pass() }}
{% call(stage) passes("passes", "ends", ["node", "word", "deadline", "mask", "null"], "a as node, b as word, c as deadline, d as mask") %}
{% if stage == "count" %}
{% include "gsp/parents.sql" %}
{% include "count/slots/advance.sql" %}
{% call scope("counts") %}
{{ unhashed("reach") }}
{% include "count/slots/count.sql" %}
{% endcall %}
{% else %}
{% call view("ends") %}
from {{ t.next_ends }}
{% endcall %}
{% endif %}
{% endcall %}
{% endcall %}
{% call when("not " ~ on.slots) %}
{% call view("passes") %}
from {{ t.passes }} union all from {{ by_links }}
{% endcall %}
{% endcall %}
{% endcall %}

{% call table("passes") %}
select kind, a, b, rest from {{ t.passes }} where kind < 2
{% endcall %}
{{ unpack_patterns(t.passes, "found", "found_subs") }}
{% call table("found") %}
from {{ t.singles }} union all from {{ t.found }}
{% endcall %}

{% include "gsp/names.sql" %}
{% include "phases/answer.sql" %}
