{# For the transformation phase, `all_inclusions` starts with the `occurrences` of single items.
   No links are made of those, so they need no true numbers. #}
{% hands_on occurrences, all_inclusions %}

{% call view("occurrences") %}
select *, 0 as occurrence from {{ t.occurrences }} as occurrences
{% endcall %}

{% call scope("inclusions") %}{% include "phases/litemset/start.sql" %}{% endcall %}
{{ alias("all_inclusions", "inclusions") }}
