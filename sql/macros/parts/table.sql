{# The rows of the table or file `source`, with at least those of the `wanted` columns that it has. #}
{% from "macros/source.sql" import source with context %}
{{ source("opened", given.source, given.wanted) }}
from {{ t.opened }}
