{# Under a max_gap, a `from` list: each occurrence a in `firsts`, with each b in `seconds` that may follow it.
   Import this `with context`. #}
{% macro nearby(firsts, seconds) -%}
(select a.*, cast(unnest(generate_series(after, upto)) as int) as later from {{ firsts }} as a{{ engine.streamed() }}) as a
join {{ seconds }} as b on b.position = a.later
{%- endmacro %}
