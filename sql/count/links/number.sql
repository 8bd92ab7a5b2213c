{# Keeps the `occurrences` of the symbols in `large` pairs, and gives each a number, `occurrence`. It stands for "the nth
   of this symbol, in this block", so the customers of a block share it. Each symbol's numbers run from 1, without holes. #}
{% hands_on occurrences %}
{% from "count/masks.sql" import block_of with context %}
{% from "pattern.sql" import symbol_of %}

{% call view("depths", per_shard=true) %}
select symbol, {{ block_of("customer") }} as block, max(nth) as depth
from {{ t.occurrences }} as occurrences
where symbol in (
    select prefix from {{ t.large }} as large union all select {{ symbol_of("extension") }} from {{ t.large }} as large
)
group by 1, 2
{% endcall %}

{% call view("bases", shard_by="block") %}
select symbol, block, cast(sum(depth) over (partition by symbol order by block) - depth as int) as base
from {{ t.depths }} as depths
{% endcall %}

{% call table("occurrences", per_shard=true) %}
select occurrences.*, bases.base + occurrences.nth as occurrence
from {{ t.occurrences }} as occurrences
join {{ t.bases }} as bases on bases.symbol = occurrences.symbol and bases.block = {{ block_of("occurrences.customer") }}
{% endcall %}
