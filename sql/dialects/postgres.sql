{# The names of duckdb.sql, for Postgres. #}

{# MASKS are bit strings. #}
{% set BLOCK_SIZE = 512 %}
{% set NOBODY = "cast(0 as bit(%d))" % BLOCK_SIZE %}
{% set CASES = "cast('x%s' as bit(%d))" % ("a" * (BLOCK_SIZE // 4), BLOCK_SIZE) %}
{% macro controls_as_cases(mask) %}({{ mask }} << 1){% endmacro %}
{% macro customer_bit(customer) %}native_set_bit({{ NOBODY }}, {{ customer }} % {{ BLOCK_SIZE }}, 1){% endmacro %}
{% macro count_bits(mask) %}native_bit_count({{ mask }}){% endmacro %}
{% macro checksum(mask) %}native_hashtextextended(cast(bit_xor({{ mask }}) as text), 0){% endmacro %}
{% set WIDE_TYPE, WIDE_BITS = "bigint", 63 %}

{# KEYS. A bigint hashes as the xor of its halves, so shifted keys would nearly all collide. This is a prime above any int. #}
{% set _BASE = 2654435761 %}
{% macro pack(high, low) %}(cast({{ high }} as bigint) * {{ _BASE }} + ({{ low }})){% endmacro %}
{% macro high(key) %}cast({{ key }} // {{ _BASE }} as int){% endmacro %}
{% macro low(key) %}cast({{ key }} % {{ _BASE }} as int){% endmacro %}
{% set ARRAY_JOINS = false %}

{# PATTERNS are jsonb, since arrays cannot be ragged. Items come out of it as text. #}
{% macro one_step(items) %}native_jsonb_build_array({{ items }}){% endmacro %}
{% macro all_but_last_step(steps) %}({{ steps }} - (-1)){% endmacro %}
{% macro last_step(steps) %}native_jsonb_array_element({{ steps }}, -1){% endmacro %}
{% macro step_with(step, items) %}{{ step }} || native_to_jsonb({{ items }}){% endmacro %}
{% macro steps_of(entries) -%}
select entry, native_jsonb_array_element(pattern, step - 1) as items, step
from (select entry, pattern, unnest(generate_series(1, native_jsonb_array_length(pattern))) as step from {{ entries }} as e) as steps
{%- endmacro %}
{% macro items_of(steps, item_type) -%}
select s.entry, s.step, cast(native_jsonb_array_elements_text(nullif(s.items, 'null')) as {{ item_type }}) as item from {{ steps }} as s
{%- endmacro %}

{# JSON. An array is read this way too, since its type does not say how many dimensions it has. #}
{% macro json_text(column, type) %}cast({{ "native_to_jsonb(%s)" % column if type.endswith("]") else column }} as varchar){% endmacro %}
{% macro is_json(text) %}true{% endmacro %}
{% macro json_pattern(text) %}cast({{ text }} as jsonb){% endmacro %}
{% macro text_list(text) %}array(select native_jsonb_array_elements_text(cast(nullif({{ text }}, 'null') as jsonb))){% endmacro %}

{# An id of several parts is jsonb, which has an order of its own. #}
{% macro id_order(id, fields) -%}
{% for name, type in fields.items() -%}
cast(native_jsonb_extract_path_text({{ id }}, {{ name | literal }}) as {{ type }}){{ ", " if not loop.last }}
{%- else -%}
{{ id }}
{%- endfor %}
{%- endmacro %}

{% macro frame_bound(duration) %}{{ duration }}{% endmacro %}

{# HINTS #}
{% macro streamed() %}{% endmacro %}
{% macro clustered_by(column) %}{% endmacro %}
{% macro shard_by(select, key, stored) %}{{ select }}{% endmacro %}
{% macro per_shard(select) %}{{ select }}{% endmacro %}
