{# From `found`, every large pattern, to the `patterns` of the result. The options apply to `kept` in this order. #}
{% hands_on patterns %}
{% from "pattern.sql" import passes_filters with context %}

{# Within one size, GSP's ids sort as the patterns do. #}
{% call view("kept") %}
select id, prefix, extension, n_steps, n_items, filters_met, support_count, id as ordinal from {{ t.found }} as found
{% endcall %}

{% call when(on.interest) %}{% include "gsp/interest.sql" %}{% endcall %}

{% call view("kept") %}
select * from {{ t.kept }} as kept where {{ passes_filters("kept") }}
{% endcall %}

{% call when(on.controls) %}{% include "significant/test.sql" %}{% endcall %}
{% call when(on.findings) %}{% include "significant/findings.sql" %}{% endcall %}
{% call when(on.absorb) %}{% include "phases/maximal/one_shorter.sql" %}{% endcall %}
{% call when(on.absorb_in_full) %}{% include "phases/maximal/contained.sql" %}{% endcall %}
{% call when(by_litemsets) %}{% include "apriori/order.sql" %}{% endcall %}

{% call when(on.top_k) %}
{% call view("kept") %}
select * from {{ t.kept }} as kept order by support_count desc, n_items, ordinal limit {{ option.top_k }}
{% endcall %}
{% endcall %}

{% include "phases/decode.sql" %}
{% call when(on.controls) %}{% include "significant/columns.sql" %}{% endcall %}
