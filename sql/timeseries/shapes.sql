{# What whole and subsequence matching share: the query shape, and the exact test of the candidates
   that a cheaper bound could not rule out. A candidate's values are the list `ys`. #}

{% set SHAPE_RULES = [
    ("epsilon is null and top_k is null", "'Give epsilon or top_k.'"),
    ("normalize::boolean and list_min(shape::double[]) = list_max(shape::double[])", "'shape is constant, so it cannot be normalized.'"),
] %}

{# The rows of a table, with `ys` z-normalised if asked; a flat list becomes zeros.
   Mapping onto [0, 1] first makes any offset and scale harmless. #}
{% macro normalized(table) -%}
(
    select * exclude (ys, units, centre, spread),
        if(normalize::boolean, list_transform(units, lambda u: coalesce((u - centre) / nullif(spread, 0), 0)), ys) as ys
    from (
        select *, list_avg(units) as centre, list_stddev_pop(units) as spread
        from (
            select * exclude (bottom, top),
                case when normalize::boolean and top > bottom then list_transform(ys, lambda y: (y - bottom) / (top - bottom))
                    when normalize::boolean then list_resize([]::double[], len(ys), 0) end as units
            from (select *, list_min(ys) as bottom, list_max(ys) as top from {{ table }})
        )
    )
)
{%- endmacro %}

{% macro read_shape() %}
{% call table("shape") %}
select ys as qs, len(ys) as m from {{ normalized("(select shape::double[] as ys)") }}
{% endcall %}
{% endmacro %}

{# The inclusive limit on a distance. Normalising rounds, so a scaled copy is at 1e-16 or so, and must match 0. #}
{% set LIMIT = "coalesce(epsilon::double * (1 + 1e-14) + if(normalize::boolean, 1e-12, 0), 'infinity')" %}

{# How far a match can be: within epsilon, and no farther than the k-th best of `distances`. #}
{% macro radius(distances) -%}
least({{ LIMIT }}, (
    select case when count(*) = top_k::bigint then max(distance) end
    from (from ({{ distances }}) order by distance limit coalesce(top_k::bigint, 0))
))
{%- endmacro %}

{% macro best(matches, ties) -%}
from {{ matches }}
where distance <= {{ LIMIT }}
order by distance, {{ ties }}
limit top_k::bigint
{%- endmacro %}
