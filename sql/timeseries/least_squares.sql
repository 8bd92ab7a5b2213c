{# Least squares for each row of a table, whose regression columns are all stretches of its list `zs`:
   column c is the `n_rows` values from zs[starts[c]]. The last column is the target. A matrix is a list of rows. #}

{# The residual sum of squares once the first `swept` columns of `matrix` are, or NULL if they are too nearly
   dependent. Rounding error grows as the variance inflation, so a limit of 1e10 on that leaves five digits. #}
{% macro residual_squares(matrix, swept) -%}
case when len(list_filter(range(1, {{ swept }} + 1), lambda d: -{{ matrix }}[d][d] * diagonal[d] between 0.5 and 1e10)) = {{ swept }}
        then {{ matrix }}[k][k] end
{%- endmacro %}

{# Adds `gram` (k by k), the `coefficients`, and `squares`: residual_squares for 0, 1, ... k - 1 columns, which
   the sweeps collect in an extra row. Gauss-Jordan needs no row swaps, as the matrix is positive definite.
   list_reduce takes one cell at a time, so that the copies made by slicing never pile up. #}
{% macro least_squares(problems) -%}
select * exclude (triangle, diagonal, swept), diagonal[k] as total_squares, swept[k][:-2] as coefficients,
    list_append(swept[k + 1], {{ residual_squares("swept", "k - 1") }}) as squares
from (
    select *, list_reduce(range(1, k), lambda m, p: list_append(
        list_transform(
            [list_transform(m[p], lambda x, c: if(c = p, -1, x) / nullif(m[p][p], 0))],
            lambda scaled: list_transform(m[:k], lambda cells, r: if(r = p, scaled,
                list_transform(cells, lambda x, c: if(c = p, 0, x) - cells[p] * scaled[c])))
        )[1],
        list_append(m[k + 1], {{ residual_squares("m", "p - 1") }})
    ), list_append(gram, [])) as swept
    from (
        select *, list_transform(starts, lambda a, d: triangle[d * (d + 1) // 2]) as diagonal,
            list_transform(starts, lambda a, r: list_transform(starts, lambda b, c:
                triangle[greatest(r, c) * (greatest(r, c) - 1) // 2 + least(r, c)])) as gram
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
