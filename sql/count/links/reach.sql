{# The links without their targets: in the sequences of `mask`, the link can be followed from that spot. #}
{% call table("reach") %}
select link_key, min(block) as block, bit_or(mask) as mask from {{ t.links }} as links group by link_key
{% endcall %}
