{# ts_search: a row per window of a series that is near the shape, overlapping ones too.
   A scan brackets every window's distance from dot products; only those it cannot rule out are cut out and
   measured. Computing the windows' Fourier features for an index would take more dot products than this. #}
{% from "timeseries/series.sql" import read_series with context %}
{% from "timeseries/shapes.sql" import SHAPE_RULES, best, normalized, radius, read_shape with context %}
{# How many windows start in a block. #}
{% set STRIDE = "least(greatest(64, len(shape::double[]) // 8), 512)" %}
{% set WIDTH = "(" ~ STRIDE ~ " + len(shape::double[]) - 1)" %}

{% call define(
    "ts_search", ["source"], timeseries.search,
    "Finds the stretches of the series that are nearest to a shape.",
    "from ts_search('readings', [0, 1, 3, 2, 0], top_k := 10, normalize := true)"
) %}
{{ read_series(SHAPE_RULES) }}
{{ read_shape() }}

{# Overlapping blocks, so that each window lies whole in the block where it starts. #}
{% call table("blocks") %}
select b.id, b.start, b.ys, row_number() over () as block
from (
    select id, start, flatten(list(ys) over (
        partition by id order by start rows between current row and ({{ WIDTH }} - 1) // {{ STRIDE }} following
    ))[:{{ WIDTH }}] as ys
    from (select id, i - i % {{ STRIDE }} as start, list(value order by i) as ys from {{ t.points }} group by id, start)
) b
semi join {{ t.series }} s on s.id = b.id
where len(b.ys) >= len(shape::double[])
{% endcall %}

{# The shape slides, padded with zeros, since slicing a block for each window would copy it each time.
   Centring keeps the sums small: on the shape's mean, or when normalising on the block's. #}
{% call table("slides") %}
select shift, m, list_dot_product(centred, centred) as shape_squares,
    list_resize(list_concat(list_resize([]::double[], shift, 0), centred), {{ WIDTH }}, 0) as padded,
    list_transform(range({{ WIDTH }}), lambda i: (i >= shift and i < shift + m)::double) as mask
from (
    select m, list_transform(qs, lambda y: y - centre) as centred from (select *, list_avg(qs) as centre from {{ t.shape }})
), range({{ STRIDE }}) shifts(shift)
{% endcall %}

{% call view("centred") %}
select block, size, xs, list_transform(xs, lambda x: x * x) as squared
from (
    select block, len(ys) as size, list_resize(list_transform(ys, lambda y: y - centre), {{ WIDTH }}, 0) as xs
    from (
        select *, if(normalize::boolean, list_avg(ys), (select list_avg(qs) from {{ t.shape }})) as centre from {{ t.blocks }}
    )
)
{% endcall %}

{# The squared distance, and how far rounding can have moved it. A window whose variance is lost in
   rounding could be at any distance. #}
{% call table("estimates") %}
select block, shift,
    if(normalize::boolean, 2 * m - 2 * product / sqrt(greatest(variation, 1e-280) / m), squares - 2 * product + shape_squares) as estimate,
    1e-14 * (m + 8) * case
        when not normalize::boolean then squares + shape_squares
        when variation > 1e-13 * m * squares + 1e-280 then m * (squares / variation)
        else 1e300
    end as slack
from (
    select *, squares - total * (total / m) as variation
    from (
        select b.block, s.shift, s.m, s.shape_squares, b.size,
            list_dot_product(b.xs, s.padded) as product, list_dot_product(b.squared, s.mask) as squares,
            case when normalize::boolean then list_dot_product(b.xs, s.mask) end as total
        from {{ t.centred }} b, {{ t.slides }} s
    )
)
where shift + m <= size
{% endcall %}

{% call view("candidates") %}
select b.id, b.start + e.shift as i, b.ys[e.shift + 1:e.shift + len(shape::double[])] as ys
from (
    from {{ t.estimates }}
    where sqrt(greatest(estimate - slack, 0)) <=
        {{ radius("select sqrt(greatest(estimate + slack, 0)) as distance from " ~ t.estimates) | indent(8) }}
) e
join {{ t.blocks }} b on b.block = e.block
{% endcall %}

{% call table("measured") %}
select c.id, c.i, list_distance(c.ys, q.qs) as distance from {{ normalized(t.candidates) }} c, {{ t.shape }} q
{% endcall %}

select m.id, p.time, m.distance
from ({{ best(t.measured, "id, i") }}) m
join {{ t.points }} p on p.id = m.id and p.i = m.i
order by m.distance, m.id, m.i
{% endcall %}
