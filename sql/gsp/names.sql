{# What each symbol adds to a pattern and to its label. #}
{% from "labels.sql" import item_label %}

{% call table("names") %}
select symbol, [item] as step, {{ item_label("item") }} as label from {{ t.items }} as items
{% endcall %}

{% call when(on.absorb) %}
{% include "gsp/shorter.sql" %}
{% endcall %}
