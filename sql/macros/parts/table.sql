{# The rows of the table or file `source`, with at least those of the `wanted` columns that it has, and `__decimal_commas`. #}
{% from "macros/source.sql" import source with context %}
{{ source("opened", given.source, given.wanted) }}
from {{ t.opened }} union all by name select null::boolean as __decimal_commas where false
