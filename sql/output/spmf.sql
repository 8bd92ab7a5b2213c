{# Reads patterns. A row is one of them as a line such as `1 2 -1 3 -1 #SUP: 7`. #}
{% set numbered %}
list_transform(
    cast(cast(pattern as varchar[][]) as {{ numbering }}[][]),
    lambda step: list_transform(step, lambda item: cast(enum_code(item) as bigint) + 1)
)
{%- endset %}
select concat(
    replace(replace(trim(cast({{ numbered if numbering else "pattern" }} as varchar), '[]'), '], [', ' -1 '), ',', ''),
    ' -1 #SUP: ',
    support_count
) as {{ (heading or "line") | identifier }}
from ({{ rows.select }})
