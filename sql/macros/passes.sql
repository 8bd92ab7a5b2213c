{# mining/passes.py inside a macro: the loop over the passes, as one recursive CTE. Import this `with context`.
   A round can hand on only one table. So it unpacks the last round's rows, plays the driver's scripts, and packs the new ones. #}
{% from "macros/common.sql" import fail %}
{% from "pattern.sql" import min_count with context %}

{# A packed row is (kind, a, b, c, d, rest): three ints, a wide number and a list. Its kind says which table it is of. #}
{% set LARGE, SUBSEQUENCE, STATE, BEST, THRESHOLD = range(5) %}
{% set PATTERN = ["id", "prefix", "suffix", "extension", "link", "n_steps", "n_items", "filters_met", "support_count", "summary"] %}
{% set BIGINTS = ["filters_met", "support_count", "summary"] %}

{# A macro takes every pass in one batch. #}
{% macro in_batch(column) %}true{% endmacro %}

{% macro too_many(message) %}{{ fail("format(%s) || '. %s'" % (message, WAYS_OUT)) }}{% endmacro %}

{# Pass 1, with L1 kept aside as `singles`. #}
{% macro first_pass() %}
{% include "phases/items.sql" %}
{% call view("singles") %}
from {{ t.large }} where (
    select if(count(*) <= {{ option.max_patterns }}, true,
        {{ too_many("'pass 1 finds {:,} frequent items, past max_patterns', count(*)") }})
    from {{ t.large }}
)
{% endcall %}
{% endmacro %}

{# The kernel's state has by far the most rows, so it takes the plain columns. `held` counts the patterns of earlier passes. #}
{% macro pack(state, held) -%}
select {{ LARGE }}::tinyint as kind, null::int as a, null::int as b, null::int as c, null::bigint as d,
    [{{ PATTERN | join(", ") }}]::bigint[] as rest
from {{ t.large }}
union all
select {{ SUBSEQUENCE }}, pattern_id, subsequence, null, null, null from {{ t.subsequences }} where {{ on.shorter }}
union all
select {{ STATE }}, {{ state.packed }} from {{ t[state.name] }}
union all
select {{ BEST }}, support_count::int, null, null, summary, null from {{ t.best }} where exists (from {{ t.large }})
union all
select {{ THRESHOLD }}, {{ min_count() }}::int, null, null,
    if({{ held }} + count(*) <= {{ option.max_patterns }}, {{ held }} + count(*),
        {{ too_many("'pass {} brings the frequent patterns to {:,}, past max_patterns', max(n_items), %s + count(*)" % held) }}), null
from {{ t.large }} having count(*) > 0
{%- endmacro %}

{% macro unpack_patterns(rows, large, subsequences) %}
{% call table(large) %}
select {% for name in PATTERN %}rest[{{ loop.index }}]{{ "::int" if name not in BIGINTS }} as {{ name }}{{ ", " if not loop.last }}{% endfor %}

from {{ rows }} where kind = {{ LARGE }}
{% endcall %}
{% call view(subsequences) %}
select a as pattern_id, b as subsequence from {{ rows }} where kind = {{ SUBSEQUENCE }}
{% endcall %}
{% endmacro %}

{% macro unpack_state(rows, state) %}
{% call view(state.name) %}
select {{ state.unpacked }} from {{ rows }} where kind = {{ STATE }}
{% endcall %}
{% endmacro %}

{# Defines `passes`: the packed rows of every pass, from L2 in `large` on. The caller makes `counts` of `candidates`.
   `state` is the table that it carries along. It renews that itself, or leaves it to a script that comes `after` Lk. #}
{% macro passes(state, relink=false, after=none) %}
{% set count, prune_inner, with_subsequences = caller, false, on.shorter %}
{% call(previous) repeat("passes", pack(state, "(select count(*) from %s)" % t.singles)) %}
{% call query() %}
{{ unpack_patterns(previous, "large", "subsequences") }}
{{ unpack_state(previous, state) }}
{# DuckDB may read d before it tests the kind, and a mask fits no bigint: hence try_cast. #}
{% call view("best") %}
select a::bigint as support_count, try_cast(d as bigint) as summary from {{ previous }} where kind = {{ BEST }}
{% endcall %}
{% call table("threshold") %}
select a::bigint as least_count, try_cast(d as bigint) as held from {{ previous }} where kind = {{ THRESHOLD }}
{% endcall %}
{% set held = scalar("threshold", "held") %}

{% include "gsp/growing.sql" %}
{% call view("growing") %}
from {{ t.growing }} where (
    select if(coalesce(sum(n), 0) <= {{ MOST_JOINED }} * greatest({{ option.max_patterns }}, {{ MAX_PATTERNS }}), true,
        {{ too_many("'pass {} would make {:,} candidates', max(k), sum(n)::bigint") }})
    from {{ t.join_sizes }}
)
{% endcall %}
{% include "gsp/join.sql" %}
{% include "gsp/prune.sql" %}
{{ count() }}
{% include "gsp/counted.sql" %}
{% include "gsp/next.sql" %}
{% if after %}{% include after %}{% endif %}
{{ pack(state, held) }}
{% endcall %}
{% endcall %}
{% endmacro %}

{# From the large pairs: every one of the `litemsets` of two or more items, and their `inclusions`. #}
{% macro larger_litemsets() %}
{% set packed -%}
pattern_id, customer, position, {{ engine.pack("occurrence", "prefix_occurrence") }}, if(nth + prefix_nth > 2, [nth, prefix_nth], null)
{%- endset %}
{% set unpacked -%}
a as pattern_id, b as customer, c as position, {{ engine.high("d") }} as occurrence, coalesce(rest[1], 1)::int as nth,
    {{ engine.low("d") }} as prefix_occurrence, coalesce(rest[2], 1)::int as prefix_nth
{%- endset %}
{% set state = {"name": "inclusions", "packed": packed, "unpacked": unpacked} %}
{% call scope("litemsets", "inclusions") %}
{% include "phases/litemset/start.sql" %}
{% include "phases/litemset/advance.sql" %}
{% call passes(state, after="phases/litemset/advance.sql") %}{% include "phases/litemset/count.sql" %}{% endcall %}
{{ store("passes") }}
{{ unpack_patterns(t.passes, "litemsets", "subsequences") }}
{{ unpack_state(t.passes, state) }}
{% endcall %}
{% endmacro %}
