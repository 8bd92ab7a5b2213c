{# Reads (id, time, value) rows and checks them. `points` has a row per point, numbered from 0 by `i`;
   `series` has a row per sound series. Every method joins to `series`, which is what runs the checks. #}
{% from "macros/common.sql" import check_call, fail with context %}

{# An error about the series of the row at hand. #}
{% macro refuse(problem, series="s.id") -%}
{{ fail("'series ' || " ~ series ~ "::varchar || " ~ problem) }}
{%- endmacro %}

{% macro too_short(needed, purpose) -%}
{{ refuse("' is too short ' || " ~ purpose ~ " || ': it has ' || s.n || ' points and needs ' || (" ~ needed ~ ")") }}
{%- endmacro %}

{# `parameter` names the source, and `prefix` keeps a second source's tables apart. #}
{% macro read_series(rules=[], parameter="source", prefix="") %}
{% call table(prefix ~ "points") %}
from {{ shared("timeseries/points.sql", source=parameter) }}
{% endcall %}
{{ check_call(prefix ~ "points", [parameter], rules) }}
{% call table(prefix ~ "series") %}
from {{ shared("timeseries/sound.sql", points=t[prefix ~ "points"] | literal) }}
{% endcall %}
{% endmacro %}

{# A row per series with its values as the list `ys`. Slicing a list copies all of it, so no method
   slices these once per point. #}
{% macro as_lists() -%}
(
    select s.*, p.ys
    from (select id, list(value order by i) as ys from {{ t.points }} group by id) p
    join {{ t.series }} s on s.id = p.id
)
{%- endmacro %}
