{# The driver's loop over the passes, as one recursive CTE. Import this `with context`.
   Each round unpacks the last round's tables, plays the same scripts as the driver, and packs the new ones. #}
{% from "macros/common.sql" import fail %}
{% from "pattern.sql" import min_count with context %}

{% set PATTERN = ["id", "prefix", "suffix", "code", "link", "n_steps", "n_items", "marks", "support_count", "witness"] %}
{% set WIDE = ["marks", "support_count", "witness"] %}

{% macro part(column) %}true{% endmacro %}

{% macro too_many(what) -%}
{{ fail(what ~ " || '. " ~ WAYS_OUT ~ "'") }}
{%- endmacro %}

{# Keeps L1 aside, as `singles`. #}
{% macro singles() %}
{% call view("singles") %}
from {{ t.large }} where (
    select case
        when count(*) <= {{ option.max_patterns }} then true
        else {{ too_many("format('pass 1 finds {:,} frequent items, past max_patterns', count(*))") }}
    end from {{ t.large }}
)
{% endcall %}
{% endmacro %}

{# A row is (kind, a, b, c, d, rest). The kernel's state has by far the most rows, so it takes the plain columns.
   DuckDB may read d before it tests the kind, and a mask fits no bigint: hence try_cast. #}
{% macro packed(state, slots, held) -%}
select 0::tinyint as kind, null::int as a, null::int as b, null::int as c, null::bigint as d, [{{ PATTERN | join(", ") }}]::bigint[] as rest
from {{ t.large }}
union all
select 1, node, sub, null, null, null from {{ t.subs }} where {{ on.subs | lower }}
union all
select 2, {{ slots | join(", ") }} from {{ t[state] }}
union all
select 3, support_count::int, null, null, witness, null from {{ t.best }} where exists (from {{ t.large }})
union all
select 4, {{ min_count() }}::int, null, null, case
        when {{ held }} + count(*) <= {{ option.max_patterns }} then {{ held }} + count(*)
        else {{ too_many("format('pass {} brings the frequent patterns to {:,}, past max_patterns', max(n_items), " ~ held ~ " + count(*))") }}
    end, null
from {{ t.large }} having count(*) > 0
{%- endmacro %}

{% macro unpack_patterns(rows, large, subs) %}
{% call table(large) %}
select {% for name in PATTERN %}rest[{{ loop.index }}]{{ "::int" if name not in WIDE }} as {{ name }}{{ ", " if not loop.last }}{% endfor %}

from {{ rows }} where kind = 0
{% endcall %}
{% call view(subs) %}
select a as node, b as sub from {{ rows }} where kind = 1
{% endcall %}
{% endmacro %}

{# Defines `name`, with every pass from the pairs in `large` on. `slots` packs a row of the table `state`
   into a, b, c, d and rest, and `columns` unpacks it. caller("count") makes `counts`; caller("carry") the next state. #}
{% macro passes(name, state, slots, columns, relink=false) %}
{% set kernel = caller %}
{% call(previous) repeat(name, packed(state, slots, "(select count(*) from " ~ t.singles ~ ")")) %}
{% call query() %}
{{ unpack_patterns(previous, "large", "subs") }}
{% call view(state) %}
select {{ columns }} from {{ previous }} where kind = 2
{% endcall %}
{% call view("best") %}
select a::bigint as support_count, try_cast(d as bigint) as witness from {{ previous }} where kind = 3
{% endcall %}

{% call table("threshold") %}
select a::bigint as least_count, try_cast(d as bigint) as held from {{ previous }} where kind = 4
{% endcall %}
{% set held = scalar("threshold", "held") %}

{# The join is sized before it is built. #}
{% include "gsp/growing.sql" %}
{% call view("growing") %}
from {{ t.growing }} where (
    select case
        when coalesce(sum(q.n), 0) <= {{ MOST_JOINED }} * greatest({{ option.max_patterns }}, {{ MAX_PATTERNS }}) then true
        else {{ too_many("format('pass {} would make {:,} candidates', max(p.n_items) + 1, sum(q.n)::bigint)") }}
    end
    from {{ t.growing }} as p
    join (select prefix, count(*) as n from {{ t.large }} group by prefix) as q on q.prefix = p.suffix
)
{% endcall %}

{% include "gsp/join.sql" %}
{% with on = dict(on, litemset_links=relink) %}
{% include "gsp/prune.sql" %}
{% endwith %}
{{ kernel("count") }}
{% include "gsp/counted.sql" %}
{% include "gsp/next.sql" %}
{{ kernel("carry") }}
{{ packed(state, slots, held) }}
{% endcall %}
{% endcall %}
{% endmacro %}

{# Defines litemsets, litemset_subs and holders: every large item set of two or more. #}
{% macro litemset_phase() %}
{% call scope("litemsets", "litemset_subs", "holders") %}
{% include "phases/litemset/start.sql" %}
{% include "phases/litemset/advance.sql" %}
{% set columns = "a as node, b as seat, c as position, (d >> 32)::int as spot, (d & 4294967295)::int as from_spot,"
    ~ " coalesce(rest[1], 0)::int as recurrence, coalesce(rest[2], 0)::int as from_recurrence" %}
{% set slots = ["node", "seat", "position", "(spot::bigint << 32) | from_spot",
    "case when recurrence + from_recurrence > 0 then [recurrence, from_recurrence] end"] %}
{% call(stage) passes("litemset_passes", "holders", slots, columns) %}
{% include "phases/litemset/count.sql" if stage == "count" else "phases/litemset/advance.sql" %}
{% endcall %}
{% call table("litemset_passes") %}
from {{ t.litemset_passes }}
{% endcall %}
{{ unpack_patterns(t.litemset_passes, "litemsets", "litemset_subs") }}
{% call view("holders") %}
select {{ columns }} from {{ t.litemset_passes }} where kind = 2
{% endcall %}
{% endcall %}
{% endmacro %}
