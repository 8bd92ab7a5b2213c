{# The rows of `links` that some row of `users` follows. Most passes use few, which then stay in the cache.
   A macro hashes all of them instead, once for every pass. Import this `with context`. #}
{% from "bits.sql" import high %}

{% macro used(links, users) -%}
{% if on.hashed_once -%}
{{ links }}
{%- else -%}
(select * from {{ links }} as l where {{ high("link_key") }} in (select link from {{ users }} as users))
{%- endif %}
{%- endmacro %}
