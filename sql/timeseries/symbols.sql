{# ts_symbols (SAX): a row per segment of a series, as an event whose item is a letter: a is the lowest.
   A shorter last segment is kept. The letters are equally likely for normally distributed values. #}
{% from "timeseries/series.sql" import read_series, refuse, too_short with context %}

{% call define(
    "ts_symbols", ["source"], timeseries.symbols,
    "Turns each series into events for seq_mine: a letter for the level of each segment.",
    "from ts_symbols('readings', segment_size := 6, alphabet_size := 4)"
) %}
{{ read_series() }}

{# DuckDB has no normal quantile. This is Newton's method on Phi(z) = 1/2 + phi(z) (z + z^3/3 + z^5/15 + ...). #}
{% call table("cuts") %}
select list_transform(range(1, alphabet_size::bigint), lambda k: list_reduce(range(12), lambda z, attempt:
    z - z * list_reduce(range(61, 1, -2), lambda tail, odd: 1 + tail * z * z / odd, 1::double)
        + (k / alphabet_size::double - 0.5) * sqrt(2 * pi()) * exp(z * z / 2),
    0::double)) as cuts
{% endcall %}

{% call table("units") %}
select p.id, p.time, p.i, case
    when s.n <= segment_size::bigint then {{ too_short("segment_size::bigint + 1", "'for two segments'") }}
    when s.low = s.high then {{ refuse("' is constant, so it cannot be normalized'") }}
    else (p.value - s.low) / (s.high - s.low)
end as unit
from {{ t.points }} p
join {{ t.series }} s on s.id = p.id
{% endcall %}

{# A mean on a cut takes the higher letter, whichever way it was rounded. #}
select id, time, chr(97 + len(list_filter(c.cuts, lambda cut: cut <= z + 1e-9))::int) as item
from (
    select g.id, g.time, g.segment, (g.mean - s.mean) / s.deviation as z
    from (
        select id, i // segment_size::bigint as segment, arg_min(time, i) as time, avg(unit) as mean
        from {{ t.units }}
        group by id, segment
    ) g
    join (select id, avg(unit) as mean, stddev_pop(unit) as deviation from {{ t.units }} group by id) s on s.id = g.id
), {{ t.cuts }} c
order by id, segment
{% endcall %}
