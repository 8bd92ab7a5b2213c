{# A macro's input, as seqmine_sql/input/ readies it for the driver. Import this `with context`. #}
{% from "input/clock.sql" import key_clock %}
{% from "macros/common.sql" import any_clock, check_call, fail, kind_of with context %}

{% macro clock_of(time) -%}
case when typeof({{ time }}) = 'VARCHAR' then {{ key_clock(time ~ "::varchar") }} else {{ any_clock(time, "null") }} end
{%- endmacro %}

{# An enum sorts by its text. #}
{% macro item_order(item) -%}
case when typeof({{ item }}) like 'ENUM%' then {{ item }}::varchar end, {{ item }}
{%- endmacro %}

{# Defines source(id, time, item, cohort, written), and `survey`. A time in text becomes a key, and `written` is the time as
   the source has it. `faults` collects what is wrong with the data: go on to `check`, and end the macro with `checked`. #}
{% macro events(sources=["source"], measured=false, rules=[]) %}
{% call table("rows") %}
from {{ shared("macros/parts/rows.sql") }}
{% endcall %}
{{ check_call("rows", sources, rules) }}
{% call table("keyed") %}
from {{ shared("macros/parts/keys.sql") }}
{% endcall %}
{# Both tests are constant, so only one branch is planned. #}
{% call view("timed") %}
from {{ t.keyed }} where typeof(time) = 'VARCHAR'
union all by name select * exclude (ties), {{ kind_of("typeof(time)") }} as kind from {{ t.rows }} where typeof(time) <> 'VARCHAR'
{% endcall %}
{% call table("survey") %}
from {{ shared("macros/parts/survey.sql", measured=measured | literal) }}
{% endcall %}
{% call view("source") %}
from {{ shared("macros/parts/events.sql") }}
{% endcall %}
{% call view("faults") %}
select fault from {{ t.survey }}
{% endcall %}
{% endmacro %}

{% macro note_faults(names) %}
{% call view("faults") %}
from {{ t.faults }}{% for name in names %} union all select fault from {{ t[name] }}{% endfor %}
{% endcall %}
{% endmacro %}

{# Defines edges and ancestors, and gives the items their type. #}
{% macro taxonomy() %}
{% call when(on.taxonomy) %}
{% call table("edges") %}
from {{ shared("macros/parts/edges.sql") }}
{% endcall %}
{% call table("ancestors") %}
from {{ shared("macros/parts/ancestors.sql") }}
{% endcall %}
{% call view("source") %}
from {{ t.source }} union all by name select child as item from {{ t.edges }} where false
{% endcall %}
{{ note_faults(["edges", "ancestors"]) }}
{% endcall %}
{% endmacro %}

{% macro filters() %}
{% call when(on.item_filters) %}
{% call table("wanted") %}
from {{ shared("macros/parts/wanted.sql") }}
{% endcall %}
{{ note_faults(["wanted"]) }}
{% endcall %}
{% endmacro %}

{# Stops at the first fault before any work is done on `source`. #}
{% macro check() %}
{% call table("verdict") %}
select case when min(fault) is null then true else {{ fail("first(fault) filter (fault is not null)") }} end as sound from {{ t.faults }}
{% endcall %}
{% call view("source") %}
from {{ t.source }} where {{ scalar("verdict", "sound") }}
{% endcall %}
{% endmacro %}

{# The rows of `name`. Reading the verdict here too makes it count when the source is empty. #}
{% macro checked(name) -%}
(from {{ t[name] }} union all by name select sound as __sound from {{ t.verdict }} where not sound)
{%- endmacro %}
