{# Reads patterns. A row is one of them as a line such as `1 2 -1 3 -1 #SUP: 7`.
   Items that SPMF can hold as they are come from the label, which is twice as fast as from the lists. #}
{% set numbered %}
list_transform(
    cast(cast(pattern as varchar[][]) as {{ numbering }}[][]),
    lambda step: list_transform(step, lambda item: cast(enum_code(item) as bigint) + 1)
)
{%- endset %}
select concat(
{% if numbering %}
    replace(replace(trim(cast({{ numbered }} as varchar), '[]'), '], [', ' -1 '), ',', ''),
{% else %}
    replace(replace(label[2:-2], ') -> (', ' -1 '), ',', ''),
{% endif %}
    ' -1 #SUP: ',
    support_count
) as {{ (heading or "line") | identifier }}
from ({{ rows.select }})
