{# Puts the kernel back at length 1. #}
{% call view("parents") %}
select litemset1 as id, litemset1 from {{ t.L1 }} as L1
{% endcall %}

{% call view("ends") %}
select * from {{ t.first_ends }} as ends
{% endcall %}
