{# ts_nearest (Agrawal, Faloutsos and Swami, 1993): a row per whole series that is near the shape.
   The Fourier transform keeps distances, so the distance over a few coefficients never exceeds the true one. #}
{% from "timeseries/series.sql" import as_lists, read_series, refuse with context %}
{% from "timeseries/shapes.sql" import SHAPE_RULES, best, normalized, radius, read_shape with context %}

{% call define(
    "ts_nearest", ["source"], timeseries.nearest,
    "Finds the series that are nearest to a shape of the same length.",
    "from ts_nearest('days', [1, 2, 4, 2], top_k := 5, normalize := true)"
) %}
{{ read_series(SHAPE_RULES) }}
{{ read_shape() }}

{% call table("comparable") %}
select s.id, s.ys
from {{ as_lists() }} s, {{ t.shape }} q
where case
    when s.n <> q.m
        then {{ refuse("' has ' || s.n || ' points and the shape has ' || q.m || '. Whole matching needs equal lengths; search looks inside series'") }}
    when normalize::boolean and s.low = s.high then {{ refuse("' is constant, so it cannot be normalized'") }}
    else true
end
{% endcall %}

{% call table("wholes") %}
from {{ normalized(t.comparable) }}
{% endcall %}

{# The cosine and sine of three frequencies. Each but the zeroth is scaled to count for its mirror image too.
   A normalised series has no zeroth. #}
{% call table("waves") %}
select wave, list_dot_product(wave, qs) as feature
from (
    select q.qs, list_transform(range(q.m), lambda i:
        sqrt(if(f = 0, 1, 2)::double / q.m) * if(is_sine, sin(2 * pi() * f * i / q.m), cos(2 * pi() * f * i / q.m))) as wave
    from {{ t.shape }} q, range(if(normalize::boolean, 1, 0), if(normalize::boolean, 4, 3)) frequencies(f), (values (false), (true)) parts(is_sine)
    where 2 * f < q.m
)
{% endcall %}

{# The slack covers the features' rounding, which grows with the length and the size of the values. #}
{% call table("bounds") %}
select s.id, coalesce(b.distance, 0) - 1e-14 * q.m * sqrt(list_dot_product(s.ys, s.ys) + list_dot_product(q.qs, q.qs)) as bound
from {{ t.wholes }} s
cross join {{ t.shape }} q
left join (
    select s.id, sqrt(sum((list_dot_product(s.ys, w.wave) - w.feature) ** 2)) as distance
    from {{ t.wholes }} s, {{ t.waves }} w
    group by s.id
) b on b.id = s.id
{% endcall %}

{% macro verified(ids) -%}
select s.id, list_distance(s.ys, q.qs) as distance
from (from {{ t.wholes }} where id in ({{ ids }})) s, {{ t.shape }} q
{%- endmacro %}

{# For the k nearest, the k most promising by bound set the radius. #}
{% set promising = "select id from " ~ t.bounds ~ " order by bound limit coalesce(top_k::bigint, 0)" %}
{% call table("matches") %}
{{ verified("select id from " ~ t.bounds ~ " where bound <= " ~ radius(verified(promising))) }}
{% endcall %}

select id, distance
{{ best(t.matches, "id") }}
{% endcall %}
