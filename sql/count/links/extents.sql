{# For pass 2: the first a and the last b of a sequence decide whether b follows a. #}
{% call table("extents") %}
select seat, symbol, after, position as last from {{ t.occurrences }} as o where not repeated
union all
select seat, symbol, min(after), max(position) from {{ t.occurrences }} as o where repeated group by seat, symbol
{% endcall %}
