{# For pass 2: the first a and the last b of a sequence decide whether b follows a. #}
{% from "count/shards.sql" import shard_of with context %}

{% call table("extents") %}
select seat, symbol, after, position as last{{ shard_of("o") }} from {{ t.occurrences }} as o where not repeated
union all
select seat, symbol, min(after), max(position){{ shard_of("o") }} from {{ t.occurrences }} as o where repeated group by seat, symbol{{ shard_of("o") }}
{% endcall %}
