{# The names of duckdb.sql, for Spark. #}

{# MASKS are bits 0 to 61 of a bigint. #}
{% set BLOCK_SIZE = 62 %}
{% set NOBODY = "0" %}
{% set CASES = "cast(%d as bigint)" % (2 ** BLOCK_SIZE // 3) %}
{% macro controls_as_cases(mask) %}({{ mask }} >> 1){% endmacro %}
{% macro customer_bit(customer) %}(cast(1 as bigint) << cast({{ customer }} % {{ BLOCK_SIZE }} as int)){% endmacro %}
{% macro count_bits(mask) %}bit_count({{ mask }}){% endmacro %}
{% macro checksum(mask) %}bit_xor({{ mask }}){% endmacro %}
{% set WIDE_TYPE, WIDE_BITS = "bigint", 63 %}

{# KEYS #}
{% macro pack(high, low) %}((cast({{ high }} as bigint) << 32) | ({{ low }})){% endmacro %}
{% macro high(key) %}cast({{ key }} >> 32 as int){% endmacro %}
{% macro low(key) %}cast({{ key }} & 4294967295 as int){% endmacro %}
{% set ARRAY_JOINS = false %}

{# PATTERNS #}
{% macro one_step(items) %}[{{ items }}]{% endmacro %}
{% macro all_but_last_step(steps) %}native_slice({{ steps }}, 1, array_length({{ steps }}) - 1){% endmacro %}
{% macro last_step(steps) %}native_element_at({{ steps }}, -1){% endmacro %}
{% macro step_with(step, items) %}{{ step }} || {{ items }}{% endmacro %}
{% macro steps_of(entries) -%}
select entry, native_element_at(pattern, step) as items, step
from (select entry, pattern, unnest(generate_series(1, array_length(pattern))) as step from {{ entries }} as e) as steps
{%- endmacro %}
{% macro items_of(steps, item_type) %}select s.entry, s.step, unnest(s.items) as item from {{ steps }} as s{% endmacro %}

{# JSON #}
{% macro json_text(column, type) %}cast({{ column }} as varchar){% endmacro %}
{% macro is_json(text) %}true{% endmacro %}
{% macro json_pattern(text) %}native_from_json({{ text }}, 'array<array<string>>'){% endmacro %}
{% macro text_list(text) %}native_from_json({{ text }}, 'array<string>'){% endmacro %}

{% macro id_order(id, fields) %}{{ id }}{% endmacro %}

{# It must be a bare literal. #}
{% macro frame_bound(duration) %}{{ duration }}{% endmacro %}

{# HINTS #}
{% macro streamed() %}{% endmacro %}
{% macro clustered_by(column) %}{% endmacro %}
{# A table with a column `shard` is partitioned by it as it is stored, and a view is shuffled at once. #}
{% macro shard_by(select, key, stored) -%}
select *, {{ key }} as shard from ({{ select }}) as unsharded{{ " distribute by shard" if not stored }}
{%- endmacro %}
{# The alias tells engines/spark/dialect.py to carry that column through the query. #}
{% macro per_shard(select) %}select * from ({{ select }}) as per_shard{% endmacro %}
