{# L2, from the kernel's pair_counts, and the same pairs as the kernel's links.sql reads them. #}
{% call table("L2") %}
select n.symbol as litemset1, b.litemset as litemset2, n.support_count
from {{ t.pair_counts }} as n
join {{ t.litemsets }} as a on a.litemset = n.symbol
join {{ t.litemsets }} as b on b.litemset = n.code >> 1
where a.n_items + b.n_items <= {{ option.max_items }}
{% endcall %}

{% call view("large") %}
select cast(row_number() over () as int) as link, litemset1 as prefix, 2 * litemset2 as code, support_count
from {{ t.L2 }} as L2
{% endcall %}
