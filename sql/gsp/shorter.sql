{# shorter(pattern_id, subsequence): each pattern `found`, without its last, its first or an inner item. #}
{% hands_on shorter %}

{% call view("shorter") %}
select id as pattern_id, prefix as subsequence from {{ t.found }} as found
union all
select id, suffix from {{ t.found }} as found
union all
select pattern_id, subsequence from {{ t.found_subsequences }} as subsequences
{% endcall %}
