{# ts_similarity (Agrawal, Lin, Sawhney and Shim, 1995): a row per (series, reference), with the share of both
   that matching segments cover. Window stitching and subsequence ordering are one longest-path search here,
   as listing every segment first would take the square of the number of atoms. #}
{% from "timeseries/atomic.sql" import MIN_LENGTH, W, atoms, windows with context %}
{% from "timeseries/series.sql" import read_series with context %}
{% set AGREE = "coalesce(abs(a.scale - b.scale) <= ln(1 + scale_tolerance::double) + 1e-9, true)" %}
{# A score counts the matched points in these units, less one for each segment: of equal covers, the fewest win. #}
{% set POINT = 2 ** 32 %}

{% call define(
    "ts_similarity", ["source"], timeseries.similarity,
    "Scores how alike two series are, allowing for noise, scaling and translation.",
    "from ts_similarity('prices', 'benchmarks', window_size := 8, epsilon := 0.2)"
) %}
{{ read_series() }}
{{ windows() }}

{% for name in ["points", "members", "windows"] %}
{% call view("reference_" ~ name) %}
from {{ t[name] }}
{% endcall %}
{% endfor %}
{% call when("reference is not null") %}
{{ read_series(parameter="reference", prefix="reference_") }}
{{ windows("reference_") }}
{% endcall %}
{{ atoms() }}

{# A row is the best chain that ends at an atom, with its last segment `length` points long so far; that segment
   began at (first_i, first_j), after the one that ended at the atom `before`. Each round takes one turn of
   every pair. Of an atom's chains, one is dropped if another scores as well and is as near to min_length. #}
{% set start %}
select pair, turn, atom, i, j, scale, {{ W }} * {{ POINT }} - 1 as score, {{ W }} as length,
    i as first_i, j as first_j, 0::bigint as before, score::hugeint * {{ POINT }} + atom as standing
from {{ t.atoms }}
where turn = 1
{% endset %}
{% call(previous) repeat("chains", start) %}
with due as materialized (
    select b.* from {{ t.atoms }} b semi join {{ previous }} a on b.pair = a.pair and b.turn = a.turn + 1
),
stitched as (
    select b.pair, b.turn, b.atom, b.i, b.j, b.scale, a.score + least(b.back, {{ W }}) * {{ POINT }} as score,
        a.length + least(b.back, {{ W }}) as length, a.first_i, a.first_j, a.before
    from recurring.{{ previous }} a
    join (select *, unnest(range(1, least({{ W }} + max_gap::bigint, i) + 1)) as back from due) b
        on a.pair = b.pair and a.i = b.i - b.back
    where if(b.back < {{ W }}, b.j - a.j = b.back, b.j - a.j - {{ W }} between 0 and max_gap::bigint) and {{ AGREE }}
),
ordered as (
    select b.pair, b.turn, b.atom, b.i, b.j, b.scale, (e.standing // {{ POINT }})::bigint as score, e.standing
    from due b
    left join (
        select b.pair, b.atom, max(a.standing) as standing
        from recurring.{{ previous }} a
        join due b on a.pair = b.pair
        where a.length >= {{ MIN_LENGTH }} and a.i + {{ W }} <= b.i and a.j + {{ W }} <= b.j and {{ AGREE }}
        group by b.pair, b.atom
    ) e on e.pair = b.pair and e.atom = b.atom
)
select pair, turn, atom, i, j, scale, c.score, c.length, c.first_i, c.first_j, c.before, c.score::hugeint * {{ POINT }} + atom
from (
    select *, unnest(list_reduce(ranked, lambda kept, c: if(c.score > kept[-1].score, list_append(kept, c), kept), ranked[:1])) as c
    from (
        select pair, turn, atom, i, j, scale, list_reverse_sort(list(
            struct_pack(progress := least(length, {{ MIN_LENGTH }}), score, length, first_i, first_j, before))) as ranked
        from (
            from stitched
            union all
            select pair, turn, atom, i, j, scale, coalesce(score, 0) + {{ W }} * {{ POINT }} - 1, {{ W }}, i, j,
                coalesce(standing % {{ POINT }}, 0)::bigint
            from ordered
        )
        group by pair, turn, atom, i, j, scale
    )
)
{% endcall %}

{% call table("finished") %}
from {{ t.chains }} where length >= {{ MIN_LENGTH }}
{% endcall %}

{% set last_segments %}
from {{ t.finished }} qualify row_number() over (partition by pair order by score desc, atom) = 1
{% endset %}
{% call(previous) repeat("segments", last_segments) %}
select f.* from {{ t.finished }} f join {{ previous }} s on f.pair = s.pair and f.atom = s.before
{% endcall %}

{# Left joins keep their order. With no row counts to go by, the planner would join points to points first. #}
{% call view("covers") %}
select s.pair, sum(s.length) as matched, list({
    'start': x0.time, 'end': x1.time, 'reference_start': y0.time, 'reference_end': y1.time, 'length': s.length
} order by s.i) as segments
from {{ t.segments }} s
join {{ t.pairs }} p on p.pair = s.pair
left join {{ t.points }} x0 on x0.id = p.id and x0.i = s.first_i
left join {{ t.points }} x1 on x1.id = p.id and x1.i = s.i + {{ W }} - 1
left join {{ t.reference_points }} y0 on y0.id = p.reference_id and y0.i = s.first_j
left join {{ t.reference_points }} y1 on y1.id = p.reference_id and y1.i = s.j + {{ W }} - 1
group by s.pair
{% endcall %}

select p.id, p.reference_id,
    coalesce(c.matched, 0)::double / if(relative_to = 'shorter', least(p.n, p.reference_n), (p.n + p.reference_n)::double / 2) as similarity,
    coalesce(c.segments, []) as segments
from {{ t.pairs }} p
left join {{ t.covers }} c on c.pair = p.pair
order by p.id, p.reference_id
{% endcall %}
