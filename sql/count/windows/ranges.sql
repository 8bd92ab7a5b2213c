{# What the scripts of the windows kernel share. Import this `with context`. #}

{# A pattern, and whether its next item is to come in the same step, packed as an extension is. #}
{% macro opening(pattern_id, same_step) %}(2 * {{ pattern_id }} + {{ same_step }}){% endmacro %}
{% macro pattern_of(opening) %}({{ opening }} >> 1){% endmacro %}

{# Each of the caller's rows, once for every word from its first_window to its last_window, with those windows as `mask`. #}
{% macro as_words() -%}
select ranges.*,
    (9223372036854775807 >> cast(62 - least(last_window - 63 * wide, 62) + greatest(first_window - 63 * wide, 0) as int))
        << cast(greatest(first_window - 63 * wide, 0) as int) as mask,
    cast(wide as int) as word
from (
    select *, unnest(generate_series(cast(first_window // 63 as bigint), cast(last_window // 63 as bigint))) as wide
    from ({{ caller() | trim }}) as ranges
    where first_window <= last_window
) as ranges
{%- endmacro %}

{# The same for `bounds`, which has first_window and upto: the windows from the first on that end by the position upto. #}
{% macro allowed(bounds, columns) -%}
{% set words %}
{% call as_words() %}
select bounds.*, starts.last_window
from {{ bounds }} as bounds join {{ t.window_starts }} as starts on starts.position = bounds.upto
{% endcall %}
{% endset %}
select * from (
    select {{ columns }}, words.word, words.mask & (~coalesce(crossings.mask, 0)) as mask
    from ({{ words }}) as words
    left join {{ t.crossings }} as crossings on crossings.position = words.upto and crossings.word = words.word
) as allowed
where mask <> 0
{%- endmacro %}

{# A mask of customers is a bigint here, on every engine. #}
{% set BLOCK_SIZE = 62 %}
{% macro count_bits(mask) %}bit_count({{ mask }}){% endmacro %}
{% macro controls_as_cases(mask) %}({{ mask }} >> 1){% endmacro %}
{% set BITS = {"CASES": 2 ** BLOCK_SIZE // 3, "count_bits": count_bits, "controls_as_cases": controls_as_cases} %}

{# The support of each key, from rows of (keys, block, customer_bit). See `layout` in windows.sql. #}
{% macro supports(supporters, keys) -%}
{% from "count/masks.sql" import control_counts, support with context %}
select {{ keys }}, cast(sum(n) as bigint) + {{ support("mask", BITS) }} as support_count, case
        when {{ option.with_controls }} then {{ control_counts("mask", BITS) }}
        when {{ option.checksums }} then bit_xor(customers)
    end as summary
from (
    select {{ keys }},
        case when block < 0 then count(*) else 0 end as n,
        case when block < 0 then 0 else bit_or(customer_bit) end as mask,
        case when block < 0 then bit_xor(customer_bit) else bit_or(customer_bit) end as customers
    from {{ supporters }} as supporters
    group by {{ keys }}, block
) as blocks
group by {{ keys }}
{%- endmacro %}
