{# GSP's prune phase: a candidate's subsequences of one item fewer must all be `large`; under a max_gap, the contiguous ones.
   Without its first or its last item it is q or p of the join. That leaves the inner items, of which the last is quick to check.
   The others exist from pass 4 on, and the caller says whether to `prune_inner`. #}
{% hands_on candidates %}

{% call view("candidates") %}
select id, prefix, suffix, extension, link, n_steps, n_items, filters_met from {{ t.candidates }} as c
where ({{ option.contiguous }} and without_last_but_one is null)
    or without_last_but_one in (select {{ engine.pack("prefix", "extension") }} from {{ t.large }} as large)
{% endcall %}

{# `subsequences` has the prefix without each of its inner items. The candidate's extension must follow each of those. #}
{% if prune_inner %}
{{ store("candidates") }}
{% call view("candidates") %}
select * from {{ t.candidates }} as c
anti join (
    select c.id
    from {{ t.candidates }} as c
    join {{ t.subsequences }} as shorter on shorter.pattern_id = c.prefix
    anti join {{ t.large }} as large
        on {{ engine.pack("large.prefix", "large.extension") }} = {{ engine.pack("shorter.subsequence", "c.extension") }}
) as pruned on pruned.id = c.id
{% endcall %}
{% endif %}

{# `relink` is true if the links kernel knows litemsets. #}
{% if relink %}{% include "count/links/relink.sql" %}{% endif %}
{{ store("candidates") }}
