{# For the report's tree. From mined patterns: the first `size` of them with all their prefixes,
   and in `requested` those that the result lacks, which are still to be counted. #}
{% from "labels.sql" import all_but_last_step with context %}

{% call table("drawn") %}
select p.label, p.pattern, p.n_steps from {{ t.patterns }} as p order by {{ order }} limit {{ size }}
{% endcall %}

{% call(previous) repeat("prefixes", "select d.pattern, d.n_steps from " ~ t.drawn ~ " as d") %}
select distinct {{ all_but_last_step("p.pattern") }} as pattern, p.n_steps - 1 as n_steps
from {{ previous }} as p
where p.n_steps > 1
{% endcall %}

{% call table("prefixes") %}
select distinct p.pattern, p.n_steps from {{ t.prefixes }} as p
{% endcall %}

{% call table("known") %}
select p.label, p.pattern, p.support_count, p.support
from {{ t.patterns }} as p
join {{ t.prefixes }} as wanted on wanted.pattern = p.pattern
{% endcall %}

{% call table("requested") %}
select p.pattern from {{ t.prefixes }} as p
where not exists (select 1 from {{ t.known }} as k where k.pattern = p.pattern)
{% endcall %}
