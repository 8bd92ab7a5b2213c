{# Pass 2's `group by a, b having count(*) >= min_count`, made fast. Nearly all pairs are rare, and a group costs far more
   than a row. So one sum, a counter, holds the counts of several b side by side, each in a field of `width` bits.
   Import this `with context`. #}
{% from "count/masks.sql" import checksum with context %}
{% from "pattern.sql" import extension, min_count with context %}

{# Two columns that stand for b: its counter, and what adds one to its field. #}
{% macro counter(b) -%}
cast({{ b }} // {{ scalar("fields", "per_counter") }} as int) as counter,
    cast(1 as {{ engine.WIDE_TYPE }}) << ({{ b }} % {{ scalar("fields", "per_counter") }} * {{ scalar("fields", "width") }}) as one
{%- endmacro %}

{# From the caller's rows of (a, counter, one, customer): `pair_counts`, the large pairs as a prefix and an extension.
   With `repeats`, a customer can bring a pair again, but only in rows that are marked `repeated`. #}
{% macro tally(same_step=0, repeats=false) %}
{% set meetings = caller %}
{# A field can count every customer. Pairs that need a checksum cannot share a counter. #}
{% call view("fields") %}
select width, case when {{ option.checksums }} then 1 else cast({{ engine.WIDE_BITS }} // width as int) end as per_counter
from (select cast(floor(ln(n_sequences + 1.5) / ln(2)) + 1 as int) as width from {{ t.totals }} as totals) as widths
{% endcall %}
{% set width, per_counter = scalar("fields", "width"), scalar("fields", "per_counter") %}

{% call view("meetings", per_shard=true) %}{{ meetings() }}{% endcall %}
{% call when(on.controls) %}
{% call view("meetings") %}
select * from {{ t.meetings }} as meetings where customer % 2 = 0
{% endcall %}
{% endcall %}

{% if repeats %}
{% call view("meetings") %}
select a, counter, count(*) as n, coalesce(cast(sum(once) as {{ engine.WIDE_TYPE }}), bit_or(one)) as one,
    case when {{ option.checksums }} then case when repeater is null then bit_xor(mask) else bit_or(mask) end end as mask
from (
    select a, counter, one, case when not repeated then one end as once, case when repeated then customer end as repeater,
        {{ engine.customer_bit("customer") }} as mask
    from {{ t.meetings }} as meetings
) as meetings
group by a, counter, repeater
{% endcall %}
{% endif %}

{% call table("pair_counts") %}
select * from (
    select a as prefix, {{ extension("(counter * %s + field)" % per_counter, same_step) }} as extension,
        cast((total >> (field * {{ width }})) & ((cast(1 as bigint) << {{ width }}) - 1) as bigint) as support_count, summary
    from (
        select *, cast(unnest(generate_series(0, {{ per_counter }} - 1)) as int) as field
        from (
            select a, counter, cast(sum(one) as {{ engine.WIDE_TYPE }}) as total,
                {{ checksum("mask" if repeats else engine.customer_bit("customer")) }} as summary
            from {{ t.meetings }} as meetings
            group by a, counter
            having {{ "sum(n)" if repeats else "count(*)" }} >= {{ min_count() }}
        ) as counters
    ) as fields
) as counts
where support_count >= {{ min_count() }}
{% endcall %}
{% endmacro %}
