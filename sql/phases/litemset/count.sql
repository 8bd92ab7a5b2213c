{# The support of each candidate item set, from the `inclusions` of its prefix: in customers, not in transactions. #}
{% hands_on counts %}
{% from "count/masks.sql" import block_of, supports with context %}
{% from "phases/litemset/widened.sql" import widened with context %}

{% call view("supporters", per_shard=true) %}
select itemsets.id, bit_or({{ engine.customer_bit("inclusions.customer") }}) as mask
from {{ widened(t.candidates) }}
group by itemsets.id, {{ block_of("inclusions.customer") }}
{% endcall %}

{% call view("counts") %}
{{ supports(t.supporters) }}
{% endcall %}
