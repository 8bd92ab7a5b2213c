{# From wanted(item, mark), the items that the filters name: each one's marks (see pattern.sql). #}
{% call view("marks") %}
select item, cast(0 as bigint) as marks from {{ t.bought }} as bought where false
{% endcall %}

{% call when(on.marked) %}
{% call table("marks") %}
select item, bit_or(mark) as marks from {{ t.wanted }} as wanted group by item
{% endcall %}
{% endcall %}
