{# GSP inside a macro: from `source` (with `edges`, `ancestors` and `wanted`) to `patterns`.
   It plays the scripts of mining/gsp.py and mining/kernels.py in their order. What those decide in Python is decided in SQL. #}
{% hands_on patterns %}
{% from "macros/passes.sql" import LARGE, SUBSEQUENCE, first_pass, in_batch, larger_litemsets, passes, unpack_patterns with context %}
{% set hashed_once, merge, by_litemsets = true, on.contiguous, false %}

{# Under a max_gap the data decides between the kernels: both are planned, and one gets no rows. #}
{% macro only_if(chosen) %}
{% call when(on.contiguous ~ " and not " ~ on.by_windows) %}
{% for name in ["events", "limits"] %}
{% call view(name) %}
from {{ t[name] }} where (select {{ chosen }} from {{ t.choice }})
{% endcall %}
{% endfor %}
{% endcall %}
{% endmacro %}

{# Inside a recursion DuckDB has no row counts. It streams whichever side of a join reads the last round, and hashes the
   other only once. So the side that the kernel's count should stream is made to read the last round, for no rows. #}
{% macro advance_and_count(kernel, streamed, key) %}
{% include "count/parents.sql" %}
{% include "count/%s/advance.sql" % kernel %}
{% call scope("counts") %}
{% call view(streamed) %}
from {{ t[streamed] }} union all by name from {{ t.ends }} where {{ key }} < 0
{% endcall %}
{% include "count/%s/count.sql" % kernel %}
{% endcall %}
{{ alias("ends", "next_ends") }}
{% endmacro %}

{{ first_pass() }}
{% include "phases/sort.sql" %}
{% include "gsp/limits.sql" %}
{% include "count/choice.sql" %}

{# The links kernel. #}
{% call scope("passes") %}
{{ only_if("by_links") }}
{% include "count/links/occurrences.sql" %}
{% include "phases/litemset/pairs.sql" %}
{{ alias("large_pairs", "pair_counts") }}
{% call when(on.short_patterns) %}
{% with any_litemsets = "exists (from %s)" % t.large_pairs %}{% include "count/links/horizon.sql" %}{% endwith %}
{% endcall %}
{% include "count/links/extents.sql" %}
{% include "count/links/pairs.sql" %}
{% call when(on.contiguous) %}{% include "count/links/nearby_pairs.sql" %}{% endcall %}
{{ append("large_pairs", "pair_counts") }}
{% include "gsp/pairs.sql" %}

{% include "count/links/links.sql" %}
{{ larger_litemsets() }}
{% include "count/links/litemsets.sql" %}
{{ append("links", "litemset_links") }}
{{ store("links") }}
{% call when(on.controls) %}{% include "significant/pairs.sql" %}{% endcall %}
{% include "count/links/starts.sql" %}
{% call table("forks") %}
select not {{ option.contiguous }} and count(*) > {{ MOST_FORKS }} * (select count(*) from {{ t.link_starts }}) as many
from {{ t.links }}
{% endcall %}

{% set state = {
    "name": "ends",
    "packed": "pattern_id, occurrence, null, mask, null",
    "unpacked": "a as pattern_id, b as occurrence, d as mask",
} %}
{% call passes(state, relink=true) %}
{{ advance_and_count("links", "next_ends", "pattern_id") }}
{# Only the data says whether links often fork, which is too late for `merge`. #}
{% call view("ends") %}
from {{ t.ends }} where not {{ scalar("forks", "many") }}
union all
select pattern_id, occurrence, bit_or(mask) from {{ t.ends }} where {{ scalar("forks", "many") }} group by pattern_id, occurrence
{% endcall %}
{% endcall %}
{% endcall %}

{# The windows kernel. #}
{% call when(on.by_windows ~ " or " ~ on.contiguous) %}
{% call scope("passes") %}
{{ alias("by_links", "passes") }}
{{ only_if("not by_links") }}
{% include "count/windows/windows.sql" %}
{% include "count/windows/pairs.sql" %}
{{ alias("large_pairs", "pair_counts") }}
{% include "gsp/pairs.sql" %}

{% set state = {
    "name": "ends",
    "packed": "opening, word, deadline, mask, null",
    "unpacked": "a as opening, b as word, c as deadline, d as mask",
} %}
{% call passes(state) %}{{ advance_and_count("windows", "openings", "opening") }}{% endcall %}
{% call when("not " ~ on.by_windows) %}{{ append("passes", "by_links") }}{% endcall %}
{% endcall %}
{% endcall %}

{% call table("passes") %}
select kind, a, b, rest from {{ t.passes }} where kind in ({{ LARGE }}, {{ SUBSEQUENCE }})
{% endcall %}
{{ unpack_patterns(t.passes, "found", "found_subsequences") }}
{{ append("found", "singles") }}
{{ store("found") }}
{% include "gsp/names.sql" %}
{% include "phases/answer.sql" %}
