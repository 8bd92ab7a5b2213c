{# Each pattern of `kept`, item by item. A row of `members` says that the pattern `id` has `symbol` in its step number
   `step`. `node` is the pattern up to that item, and `prefix` and `extension` are the node's. #}
{% hands_on members %}
{% from "pattern.sql" import symbol_of %}

{% set start %}
select id, id as node, prefix, n_steps as step, extension from {{ t.kept }} as kept
{% endset %}
{% call(previous) repeat("members", start) %}
select later.id, found.id as node, found.prefix, found.n_steps as step, found.extension
from {{ previous }} as later
join {{ t.found }} as found on found.id = later.prefix
{% endcall %}

{% call table("members") %}
select *, {{ symbol_of("extension") }} as symbol from {{ t.members }} as members
{% endcall %}
