{# Least squares for each row of a table, whose regression columns are all stretches of its list `zs`:
   column c is the `n_rows` values from zs[starts[c]]. The last column is the target. Matrices are flat lists. #}

{# The part of `state` that says how good the fit on the first `swept` columns is: its residual sum of squares,
   or NULL if they are too nearly dependent. Rounding error grows as the variance inflation, so a limit
   of 1e10 on that leaves about five digits at worst. #}
{% macro residual_squares(state, swept) -%}
case when len(list_filter(range({{ swept }}), lambda d:
            -{{ state }}[d * k + d + 1] * gram[d * k + d + 1] between 0.5 and 1e10)) = {{ swept }}
        then {{ state }}[k * k] end
{%- endmacro %}

{# Adds `gram` (k by k), the `coefficients`, and `squares`: residual_squares for 0, 1, ... k - 1 columns.
   Gauss-Jordan sweeps need no row swaps, as the matrix is positive definite.
   list_reduce takes one cell at a time, so that the copies made by slicing never pile up. #}
{% macro least_squares(problems) -%}
select * exclude (triangle, swept),
    list_transform(range(1, k), lambda r: swept[r * k]) as coefficients,
    list_append(swept[k * k + 1:], {{ residual_squares("swept", "k - 1") }}) as squares
from (
    select *, list_reduce(range(k - 1), lambda m, p: list_concat(
        list_transform(range(k * k), lambda c: case
            when c = p * k + p then -1 / nullif(m[c + 1], 0)
            when c // k = p or c % k = p then m[c + 1] / nullif(m[p * k + p + 1], 0)
            else m[c + 1] - m[c - c % k + p + 1] * (m[p * k + c % k + 1] / nullif(m[p * k + p + 1], 0))
        end),
        m[k * k + 1:],
        [{{ residual_squares("m", "p") }}]
    ), gram) as swept
    from (
        select *, list_transform(range(k * k), lambda c:
            triangle[greatest(c // k, c % k) * (greatest(c // k, c % k) + 1) // 2 + least(c // k, c % k) + 1]) as gram
        from (
            select *, len(starts) as k, list_reduce(
                flatten(list_transform(starts, lambda a, r: list_transform(starts[:r], lambda b: {'a': a, 'b': b}))),
                lambda cells, c: list_append(cells, list_dot_product(zs[c.a:c.a + n_rows - 1], zs[c.b:c.b + n_rows - 1])),
                []::double[]
            ) as triangle
            from {{ problems }}
        )
    )
)
{%- endmacro %}
