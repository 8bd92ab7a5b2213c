{# GSP's prune: a candidate's subsequences of one item fewer must all be large; under a max_gap, the
   contiguous ones. The join has seen to the first and last item, and `sibling` is for the last but one. #}
{% from "bits.sql" import pack %}

{% call view("candidates") %}
select id, prefix, suffix, code, link, n_steps, n_items, marks from {{ t.candidates }} as c
where ({{ option.contiguous }} and sibling is null) or sibling in (select {{ pack("prefix", "code") }} from {{ t.large }} as large)
{% endcall %}

{# subs(node, sub) has each large pattern without one of its inner items. One more look-up deletes that
   item from a candidate, whatever its length. #}
{% call when(on.prune_inner) %}
{% call table("candidates") %}
select * from {{ t.candidates }} as c
{% endcall %}

{% call view("candidates") %}
select * from {{ t.candidates }} as c
anti join (
    select c.id
    from {{ t.candidates }} as c
    join {{ t.subs }} as s on s.node = c.prefix
    anti join {{ t.large }} as l on {{ pack("l.prefix", "l.code") }} = {{ pack("s.sub", "c.code") }}
) as doomed on doomed.id = c.id
{% endcall %}
{% endcall %}

{% call when(on.litemset_links) %}
{% include "count/links/relink.sql" %}
{% endcall %}

{% call table("candidates") %}
select * from {{ t.candidates }} as c
{% endcall %}
