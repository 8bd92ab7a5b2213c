{# In the 1995 algorithms the litemset phase makes no links, so its holders need no true spots. #}
{% call view("occurrences") %}
select *, 0 as spot from {{ t.occurrences }} as o
{% endcall %}
