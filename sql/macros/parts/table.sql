{# The rows of the table or file `source`, with at least those of the `wanted` columns that it has, and `__decimal_commas`.
   If it `has_ids`, they are the first wanted column, and a row of totals is refused. #}
{% from "macros/source.sql" import source with context %}
{{ source("opened", given.source, given.wanted, given.has_ids) }}
from {{ t.opened }} union all by name select null::boolean as __decimal_commas where false
