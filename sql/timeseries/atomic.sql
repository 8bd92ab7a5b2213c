{# Atomic matching: `atoms` has a row per pair of windows, at i in a series and at j in a reference, that agree
   within epsilon once each is mapped onto [-1, 1]. `scale` is the log of the ratio of their ranges, NULL if flat. #}
{% from "macros/common.sql" import fail with context %}
{% from "timeseries/series.sql" import too_short with context %}
{% set W = "window_size::bigint" %}
{% set MIN_LENGTH = "coalesce(min_length::bigint, 2 * window_size::bigint)" %}
{# Mapping rounds, and an exact copy on another scale must still match at epsilon 0. #}
{% set ENVELOPE = "(least(epsilon::double, 2) + 1e-9)" %}
{# The windows meet on a grid over four of their coordinates. A cell is two envelopes wide, so a window's
   matches lie in at most two cells each way. #}
{% set AXES = range(4) %}

{% macro cell(coordinate) -%}
floor(({{ coordinate }} + 4) / greatest(2.001 * {{ ENVELOPE }}, 0.01))::bigint
{%- endmacro %}

{% macro windows(prefix="") %}
{% call table(prefix ~ "members") %}
select s.id, s.n, row_number() over (order by s.id) as member
from {{ t[prefix ~ "series"] }} s
where case
    when s.n < greatest({{ W }}, {{ MIN_LENGTH }})
        then {{ too_short("greatest(" ~ W ~ ", " ~ MIN_LENGTH ~ ")", "'for window_size and min_length'") }}
    else true
end
{% endcall %}

{% call table(prefix ~ "windows") %}
select member, i, ln(nullif(top - bottom, 0)) as log_range, top = bottom as flat,
    list_transform(ys, lambda y: coalesce(2 * (y - bottom) / nullif(top - bottom, 0) - 1, 0)) as mapped,
{% for axis in AXES %}
    mapped[1 + ({{ W }} - 1) * {{ axis }} // 3] as c{{ axis }}{{ "," if not loop.last }}
{% endfor %}
from (
    select *, list_min(ys) as bottom, list_max(ys) as top
    from (
        select m.member, p.i,
            list(p.value) over (partition by m.member order by p.i rows between current row and {{ W }} - 1 following) as ys
        from {{ t[prefix ~ "points"] }} p
        join {{ t[prefix ~ "members"] }} m on m.id = p.id
    )
    where len(ys) = {{ W }}
)
{% endcall %}
{% endmacro %}

{% macro atoms() %}
{% call view("probes") %}
select * exclude (cells), unnest(cells) as cell
from (
    select *, list_distinct(list_transform(range(16), lambda corner: flat::bigint
{% for axis in AXES %}
        + {{ 2 * 1000 ** axis }} * {{ cell("c" ~ axis ~ " + if(corner & " ~ 2 ** axis ~ " = 0, -1, 1) * " ~ ENVELOPE) }}
{% endfor %}
    )) as cells
    from {{ t.windows }}
)
{% endcall %}

{# Smooth series match almost everywhere. The limit stops the join; if it is reached, some pair is over its share. #}
{% call table("found") %}
select x.member, y.member as reference_member, x.i, y.i as j, y.log_range - x.log_range as scale
from {{ t.probes }} x
join {{ t.reference_windows }} y on x.cell = y.flat::bigint
{% for axis in AXES %}
    + {{ 2 * 1000 ** axis }} * {{ cell("y.c" ~ axis) }}
{% endfor %}
where case when greatest({% for axis in AXES %}abs(x.c{{ axis }} - y.c{{ axis }}){{ ", " if not loop.last }}{% endfor %}) <= {{ ENVELOPE }}
    then len(list_filter(x.mapped, lambda v, place: abs(v - y.mapped[place]) > {{ ENVELOPE }})) = 0 end
limit (select count(*) * max_matches::bigint + 1 from {{ t.members }}, {{ t.reference_members }})
{% endcall %}

{% call table("pairs") %}
select x.id, y.id as reference_id, x.n, y.n as reference_n, x.member, y.member as reference_member,
    row_number() over () as pair
from {{ t.members }} x
cross join {{ t.reference_members }} y
left join (select member, reference_member, count(*) as n from {{ t.found }} group by all) f
    on f.member = x.member and f.reference_member = y.member
where case
    when f.n > max_matches::bigint then {{ fail(
        "'series ' || x.id::varchar || ' and ' || y.id::varchar || ' have more than ' || max_matches::bigint"
        ~ " || ' matching windows. Lower epsilon, or raise window_size or max_matches'") }}
    else true
end
{% endcall %}

{# A pair's `turn`s are its distinct values of i. #}
{% call table("atoms") %}
select p.pair, f.i, f.j, f.scale, dense_rank() over (partition by p.pair order by f.i) as turn,
    row_number() over (partition by p.pair order by f.i, f.j) as atom
from {{ t.found }} f
join {{ t.pairs }} p on p.member = f.member and p.reference_member = f.reference_member
{% endcall %}
{% endmacro %}
