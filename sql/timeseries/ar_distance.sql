{# ts_ar_distance: a row per (series, reference), with four squared distances between their AR models.
   Three are the form d'Gd in the difference d of the coefficients. One that divides by a zero variance is NULL. #}
{% from "timeseries/fit.sql" import fit with context %}
{% from "timeseries/series.sql" import read_series with context %}

{% call define(
    "ts_ar_distance", ["source"], timeseries.ar_distance,
    "Compares the AR model of each series with that of each reference.",
    "from ts_ar_distance('signals', 'known_faults', ar := 4)"
) %}
{{ read_series() }}
{{ fit("try_cast(ar as bigint)") }}

{% call view("reference_fits") %}
from {{ t.fits }}
{% endcall %}
{% call when("reference is not null") %}
{{ read_series(parameter="reference", prefix="reference_") }}
{{ fit("try_cast(ar as bigint)", prefix="reference_") }}
{% endcall %}

{# The last row and column of `gram` are the target's. They meet the zero that ends `d`. #}
select id, reference_id, list_dot_product(d, d) as euclidean,
    greatest(list_dot_product(products, gram), 0) as residual_offset,
    greatest(list_dot_product(products, reference_gram), 0) / nullif(reference_sigma2, 0) as mahalanobis,
    residual_offset / nullif(sigma2, 0) as mann
from (
    select *, list_transform(range(len(gram)), lambda c: d[c // len(d) + 1] * d[c % len(d) + 1]) as products
    from (
        select x.id, x.gram, x.sigma2, y.id as reference_id, y.gram as reference_gram, y.sigma2 as reference_sigma2,
            list_append(list_transform(x.phi, lambda weight, back: weight - y.phi[back]), 0) as d
        from {{ t.fits }} x, {{ t.reference_fits }} y
    )
)
order by id, reference_id
{% endcall %}
