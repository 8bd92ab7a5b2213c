{# The maximal phase: drops from `kept` each p that lies in a kept q of one more item; for `closed`, of equal support.
   `shorter` has each pattern without one of its items. Mostly that is all it takes: see contained.sql. #}
{% hands_on kept %}

{% call table("kept") %}
select * from {{ t.kept }} as p
anti join (
    select shorter.subsequence, q.support_count
    from {{ t.shorter }} as shorter
    join {{ t.kept }} as q on q.id = shorter.pattern_id
) as q on q.subsequence = p.id
    and case when {{ option.closed }} then q.support_count else 0 end
        = case when {{ option.closed }} then p.support_count else 0 end
{% endcall %}
