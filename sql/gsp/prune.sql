{# GSP's prune: a candidate's subsequences of one item fewer must all be large.
   The join has seen to the first and last item. subs(node, sub) has each large pattern without one of
   its inner items, so one more look-up deletes that item from a candidate, whatever its length.
   Under a max_gap, subs holds the contiguous subsequences only. #}
{% from "bits.sql" import pack %}

{% call table("candidates") %}
select * from {{ t.candidates }} as c
where sibling is null or sibling in (select {{ pack("prefix", "code") }} from {{ t.large }} as large)
{% endcall %}

{% call table("candidates") %}
select * from {{ t.candidates }} as c
anti join (
    select c.id
    from {{ t.candidates }} as c
    join {{ t.subs }} as s on s.node = c.prefix
    anti join {{ t.large }} as l on {{ pack("l.prefix", "l.code") }} = {{ pack("s.sub", "c.code") }}
) as doomed on doomed.id = c.id
{% endcall %}
