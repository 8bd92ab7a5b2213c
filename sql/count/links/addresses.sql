{# A speed-up of count.sql: a link and an occurrence as one number, an address. Import this `with context`.
   Where a small key makes a faster join, the occurrences of the links are laid end to end: those of the links that the
   pass uses or, if the join's table is `hashed_once` for all passes, of every link. #}

{% macro lay_out() %}
{% call table("addresses") %}
select link, width, cast(sum(width) over (order by link) - width as bigint) as address from {{ t.widths }} as widths
{% if not hashed_once %}
where link in (select link from {{ t.candidates }} as c)
{% endif %}
{% endcall %}
{% endmacro %}

{% macro measure_links() %}
{% if engine.ARRAY_JOINS %}
{% call table("widths") %}
select link, max(occurrence) as width from {{ t.link_starts }} as starts group by link
{% endcall %}
{{ lay_out() if hashed_once }}
{% endif %}
{% endmacro %}

{# Gives `link_starts` an address, and `candidates` that of their link's occurrence 0. The link has none beyond `width`. #}
{% macro add_addresses() %}
{% if engine.ARRAY_JOINS %}
{{ lay_out() if not hashed_once }}
{% call view("link_starts") %}
select addresses.address + starts.occurrence as address, starts.block, starts.mask
from {{ t.link_starts }} as starts join {{ t.addresses }} as addresses on addresses.link = starts.link
{% endcall %}
{% call view("candidates") %}
select c.id, c.prefix, addresses.address, addresses.width
from {{ t.candidates }} as c join {{ t.addresses }} as addresses on addresses.link = c.link
{% endcall %}
{% else %}
{% call view("link_starts") %}
select {{ engine.pack("link", "occurrence") }} as address, block, mask
from {{ t.link_starts }} as starts where link in (select link from {{ t.candidates }} as c)
{% endcall %}
{% call view("candidates") %}
select id, prefix, {{ engine.pack("link", 0) }} as address, 2147483647 as width from {{ t.candidates }} as c
{% endcall %}
{% endif %}
{% endmacro %}
