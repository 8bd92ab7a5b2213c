{# Counts pairs in pass 2. Nearly all of them are rare, and a group costs far more than a row. So one sum holds the
   counts of several second symbols, side by side, each in a field of `width` bits. Import this `with context`. #}
{% from "count/blocks.sql" import seat_bit, witness with context %}
{% from "pattern.sql" import min_count with context %}
{% set SUM, SUM_BITS = ("hugeint", 127) if dialect == "duckdb" else ("bigint", 63) %}

{# A field can count every sequence. Pairs that need a witness cannot share a sum. #}
{% macro fields() %}
{% call view("fields") %}
select width, case when {{ option.witnessed }} then 1 else cast({{ SUM_BITS }} // width as int) end as per_sum
from (select cast(floor(ln(n_sequences + 1.5) / ln(2)) + 1 as int) as width from {{ t.totals }} as totals) as widths
{% endcall %}
{% endmacro %}

{# Two columns for a second symbol: which sum counts it, and what it adds to that sum. #}
{% macro counter(symbol) -%}
cast({{ symbol }} // {{ scalar("fields", "per_sum") }} as int) as which,
    cast(1 as {{ SUM }}) << ({{ symbol }} % {{ scalar("fields", "per_sum") }} * {{ scalar("fields", "width") }}) as one
{%- endmacro %}

{# From meetings(a, which, one, seat) to the large patterns "symbol, then code". With `repeats`, a sequence
   can bring a pair again, but only in rows that are marked `repeated`. #}
{% macro pair_counts(same_step=false, repeats=false) %}
{% set width, per_sum = scalar("fields", "width"), scalar("fields", "per_sum") %}
{% if repeats %}
{% call view("meetings") %}
select a, which, count(*) as n, coalesce(cast(sum(once) as {{ SUM }}), bit_or(one)) as one,
    case when {{ option.witnessed }} then case when owner is null then bit_xor(seats) else bit_or(seats) end end as seats
from (
    select a, which, one, case when not repeated then one end as once, case when repeated then seat end as owner,
        {{ seat_bit("seat") }} as seats
    from {{ t.meetings }} as meetings
) as meetings
group by a, which, owner
{% endcall %}
{% endif %}

{% call table("pair_counts") %}
select * from (
    select a as symbol, 2 * (which * {{ per_sum }} + field) + {{ same_step | int }} as code,
        cast((total >> (field * {{ width }})) & ((cast(1 as bigint) << {{ width }}) - 1) as bigint) as support_count, witness
    from (
        select *, cast(unnest(generate_series(0, {{ per_sum }} - 1)) as int) as field
        from (
            select a, which, cast(sum(one) as {{ SUM }}) as total, {{ witness("seats" if repeats else seat_bit("seat")) }} as witness
            from {{ t.meetings }} as meetings
            group by a, which
            having {{ "sum(n)" if repeats else "count(*)" }} >= {{ min_count() }}
        ) as sums
    ) as fields
) as counts
where support_count >= {{ min_count() }}
{% endcall %}
{% endmacro %}
