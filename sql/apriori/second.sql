{# L2, from the kernel's `large_pairs`. C2 is never built. `large` is the same, as count/links/links.sql reads it. #}
{% hands_on L2, large %}
{% from "pattern.sql" import extension, symbol_of %}

{% call table("L2") %}
select a.litemset as litemset1, b.litemset as litemset2, pairs.support_count
from {{ t.large_pairs }} as pairs
join {{ t.litemsets }} as a on a.litemset = pairs.prefix
join {{ t.litemsets }} as b on b.litemset = {{ symbol_of("pairs.extension") }}
where a.n_items + b.n_items <= {{ option.max_items }}
{% endcall %}

{% call view("large") %}
select cast(row_number() over () as int) as link, litemset1 as prefix, {{ extension("litemset2", 0) }} as extension, support_count
from {{ t.L2 }} as L2
{% endcall %}
