{# The large item sets of two, straight from the data, as rows of pair_counts.
   Only two items that both recur can meet twice in one sequence. #}
{% from "bits.sql" import bit, high, low, pack %}
{% from "count/shards.sql" import same_shard, shard_of with context %}
{% from "pattern.sql" import min_count, witness with context %}

{% macro meetings(condition) -%}
{{ pack("a.symbol", "b.symbol") }} as pair, a.seat{{ shard_of("a") }}
    from {{ t.occurrences }} as a
    join {{ t.occurrences }} as b on b.position = a.position{{ same_shard("b", "a") }}
    where b.symbol - a.symbol > 0 and {{ condition }} and {{ part("a.symbol") }}
{%- endmacro %}

{% call table("pair_counts") %}
select {{ high("pair") }} as symbol, 2 * {{ low("pair") }} + 1 as code, count(*) as support_count,
    {{ witness(bit("seat")) }} as witness
from (
    select {{ meetings("not (a.repeated and b.repeated)") }}
    union all
    select distinct {{ meetings("a.repeated and b.repeated") }}
) as together
group by pair
having count(*) >= {{ min_count() }}
{% endcall %}
