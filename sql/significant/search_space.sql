{# How much is searched: the `n_items` of source that patterns can be made of, and `n_tests` of each pattern. #}
{% hands_on search_space %}

{% call view("catalogue") %}
select distinct item from {{ t.source }} as source where id is not null and time is not null and item is not null
{% endcall %}

{% call when(on.taxonomy) %}
{% call view("catalogue") %}
select item from {{ t.catalogue }} as catalogue
union
select ancestor from {{ t.ancestors }} as ancestors where item in (select item from {{ t.catalogue }} as catalogue)
{% endcall %}
{% endcall %}

{% call table("search_space") %}
select greatest(count(*), 1) as n_items, {{ n_tests }} as n_tests from {{ t.catalogue }} as catalogue
{% endcall %}
