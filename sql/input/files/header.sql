{# Where the header of a delimited file is. `wanted` is SQL for a list of columns' names. #}
{% set MARKS = [",", ";", "\t", "|"] %}
{% set WITHIN_ROWS = 100 %}

{# Reads top(file, number, mark, cells): the first rows of each file, as each delimiter splits them.
   A row is one file's header: the first with the most wanted names, or else the first with several.
   Its `width` leaves out the empty cells at its end. #}
{% macro headers(top, wanted) -%}
select distinct on (file) file, number, mark, names, width, found
from (
    select *, [trim(c) for c in cells if c is not null] as names,
        list_max([i for c, i in names if c <> '']) as width,
        len(list_intersect([lower(c) for c in names], [lower(trim(c)) for c in {{ wanted }}])) as found
    from {{ top }}
)
where width > 0
order by file, found desc, found = 0 and width = 1, number, width = 1, strpos('{{ MARKS | join }}', mark)
{%- endmacro %}
