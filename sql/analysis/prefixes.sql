{# For the report's tree. From mined patterns: the first `size` of them, which are `drawn`, with all their `prefixes`.
   Those are `known` if the result has them, and otherwise `requested`, to be counted. #}
{% hands_on drawn, prefixes, known, requested %}

{% call table("drawn") %}
select p.label, p.pattern, p.n_steps from {{ t.patterns }} as p order by {{ order }} limit {{ size }}
{% endcall %}

{% call(previous) repeat("prefixes", "select p.pattern, p.n_steps from %s as p" % t.drawn) %}
select distinct {{ engine.all_but_last_step("p.pattern") }} as pattern, p.n_steps - 1 as n_steps
from {{ previous }} as p
where p.n_steps > 1
{% endcall %}

{% call table("prefixes") %}
select distinct p.pattern, p.n_steps from {{ t.prefixes }} as p
{% endcall %}

{% call table("known") %}
select p.label, p.pattern, p.support_count, p.support
from {{ t.patterns }} as p
join {{ t.prefixes }} as prefixes on prefixes.pattern = p.pattern
{% endcall %}

{% call table("requested") %}
select p.pattern from {{ t.prefixes }} as p
where not exists (select 1 from {{ t.known }} as known where known.pattern = p.pattern)
{% endcall %}
