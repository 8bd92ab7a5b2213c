{# L1 is the `litemsets`. For the maximal phase, also their `names`, and their `subsets` of one item fewer. #}
{% hands_on L1, names, subsets, first_parents %}
{% include "gsp/shorter.sql" %}

{% call table("L1") %}
select litemset as litemset1, support_count from {{ t.litemsets }} as litemsets
{% endcall %}

{# L1 as prefixes.sql gives longer sequences to the kernel. #}
{% call view("first_parents") %}
select litemset1 as id, litemset1 from {{ t.L1 }} as L1
{% endcall %}

{% call view("names") %}
select litemset as symbol, step, label, ordinal from {{ t.litemsets }} as litemsets
{% endcall %}

{% call table("subsets") %}
select larger.litemset, smaller.litemset as subset
from {{ t.shorter }} as shorter
join {{ t.litemsets }} as larger on larger.id = shorter.pattern_id
join {{ t.litemsets }} as smaller on smaller.id = shorter.subsequence
{% endcall %}
