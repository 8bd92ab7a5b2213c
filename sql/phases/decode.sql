{# From ids back to items: each pattern of `kept` is spelled from its prefix, down the tree, with the `names` of the symbols. #}
{% hands_on patterns %}
{% from "labels.sql" import spell_first, spell_next with context %}
{% from "pattern.sql" import same_step, symbol_of %}

{% call table("kept") %}
select id, prefix, extension, n_steps, n_items, support_count, ordinal from {{ t.kept }} as kept
{% endcall %}

{# A prefix that was not kept must be spelled all the same. It has no ordinal. #}
{% macro lost_prefixes(patterns) %}
select distinct p.prefix as id from {{ patterns }} as p anti join {{ t.kept }} as kept on kept.id = p.prefix where p.prefix > 0
{% endmacro %}
{% call(previous) repeat("prefixes", lost_prefixes(t.kept)) %}
{{ lost_prefixes("(select prefix from %s as found where id in (select id from %s as previous))" % (t.found, previous)) }}
{% endcall %}

{% call table("lost") %}
select found.id, found.prefix, found.extension, found.n_steps, found.n_items, found.support_count
from {{ t.found }} as found
semi join {{ t.prefixes }} as prefixes on prefixes.id = found.id
{% endcall %}

{% call view("kept") %}
select * from {{ t.kept }} as kept union all select *, null from {{ t.lost }} as lost
{% endcall %}

{% set start %}
select kept.id, kept.n_steps, kept.n_items, kept.support_count, kept.ordinal, {{ spell_first("names") }}
from {{ t.kept }} as kept
join {{ t.names }} as names on names.symbol = {{ symbol_of("kept.extension") }}
where kept.prefix = 0
{% endset %}
{% call(previous) repeat("spelled", start) %}
select kept.id, kept.n_steps, kept.n_items, kept.support_count, kept.ordinal,
    {{ spell_next("p", "names", same_step("kept.extension") ~ " = 1") }}
from {{ previous }} as p
join {{ t.kept }} as kept on kept.prefix = p.id
join {{ t.names }} as names on names.symbol = {{ symbol_of("kept.extension") }}
{% endcall %}

{% call table("patterns") %}
select label || ')' as label, support_count,
    support_count / cast({{ scalar("totals", "n_sequences") }} as double) as support,
    n_steps, n_items, steps as pattern, ordinal as __ordinal
from {{ t.spelled }} as spelled
where ordinal is not null
{% endcall %}
