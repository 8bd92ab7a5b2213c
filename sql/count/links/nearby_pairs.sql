{# Pass 2 under a max_gap, as rows of pair_counts. Only a symbol that recurs can make a pair twice in one sequence. #}
{% from "bits.sql" import bit, high, low, pack %}
{% from "count/shards.sql" import shard_of with context %}
{% from "pattern.sql" import min_count, witness with context %}
{% include "count/links/nearby.sql" %}

{% macro meetings(condition) -%}
{{ pack("a", "b") }} as pair, seat{{ shard_of("s") }} from {{ t.successions }} as s where {{ condition }} and {{ part("a") }}
{%- endmacro %}

{% call table("pair_counts") %}
select {{ high("pair") }} as symbol, 2 * {{ low("pair") }} as code, count(*) as support_count,
    {{ witness(bit("seat")) }} as witness
from (select {{ meetings("not repeated") }} union all select distinct {{ meetings("repeated") }}) as together
where {{ o.max_steps }} > 1
group by pair
having count(*) >= {{ min_count() }}
{% endcall %}
