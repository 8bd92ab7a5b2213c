{# The rows of `links` that some row of `users` follows. Most passes use few, which then stay in the cache. #}
{% from "bits.sql" import high %}

{% macro used(links, users) -%}
(select * from {{ links }} as l where {{ high("link_key") }} in (select link from {{ users }} as users))
{%- endmacro %}
