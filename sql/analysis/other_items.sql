{# For windows.sql to number every transaction: the items that no pattern has join the alphabet, all as the symbol 0. #}
{% hands_on alphabet %}

{% call table("alphabet") %}
select item, symbol from {{ t.alphabet }} as alphabet
union all
select items.item, 0 as symbol
from (select distinct item from {{ t.source }} as bought where item is not null) as items
anti join {{ t.alphabet }} as alphabet on alphabet.item = items.item
{% endcall %}
