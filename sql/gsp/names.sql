{# What phases/answer.sql needs besides `found`: the `names`, which each symbol adds to a pattern and its label, and `shorter`. #}
{% hands_on names, shorter %}
{% from "labels.sql" import item_label %}

{% call table("names") %}
select symbol, [item] as step, {{ item_label("item") }} as label from {{ t.items }} as items
{% endcall %}

{% call when(on.shorter) %}{% include "gsp/shorter.sql" %}{% endcall %}
