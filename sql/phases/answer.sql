{# From `found`, every large pattern, to the result. The options apply in this order. #}
{% from "pattern.sql" import passes_filters with context %}

{% call view("kept") %}
select id, prefix, code, n_steps, n_items, marks, support_count from {{ t.found }} as found
{% endcall %}

{% call when(on.interest) %}
{% include "gsp/taxonomy/interest.sql" %}
{% endcall %}

{% call view("kept") %}
select * from {{ t.kept }} as k where {{ passes_filters("k") }}
{% endcall %}

{% call when(on.absorb) %}
{% include "phases/maximal/one_shorter.sql" %}
{% endcall %}

{% call when(on.absorb_in_full) %}
{% include "phases/maximal/contained.sql" %}
{% endcall %}

{# Within one size, `place` sorts as the patterns do. #}
{% call view("kept") %}
select *, id as place from {{ t.kept }} as kept
{% endcall %}

{% call when(on.litemset_symbols) %}
{% include "apriori/place.sql" %}
{% endcall %}

{% call when(on.top_k) %}
{% call view("kept") %}
select * from {{ t.kept }} as kept order by support_count desc, n_items, place limit {{ option.top_k }}
{% endcall %}
{% endcall %}

{% include "phases/decode.sql" %}
