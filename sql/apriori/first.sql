{# L1 is the litemsets. #}
{% call table("L1") %}
select litemset as litemset1, support_count from {{ t.litemsets }} as litemsets
{% endcall %}
