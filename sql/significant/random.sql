{# A number below 2^31 that looks random, for the nth transaction of a sequence. Each engine has hashes of its own, so
   this is plain arithmetic: a polynomial of degree 8, modulo a prime. Import this `with context`. #}
{% set PRIME = 2147483647 %}

{% macro random(sequence, nth) -%}
{% set x = namespace(sql="(cast(%s as bigint) * 1103515245 + cast(%s as bigint) * 48271 + cast(%s as bigint) * 742938285)" % (sequence, nth, option.seed)) %}
{% for added in [1013904223, 1664525, 950706376] %}
{% set x.sql = "((%s %% %d) * (%s %% %d) + %d)" % (x.sql, PRIME, x.sql, PRIME, added) %}
{% endfor %}
({{ x.sql }} % {{ PRIME }})
{%- endmacro %}
