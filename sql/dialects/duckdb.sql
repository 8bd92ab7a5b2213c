{# What each engine does in its own way. Templates get these names as `engine`. This file says what they mean, and
   the other two define the same ones. All three are in DuckDB's dialect, where native_f() is the engine's own f(). #}
{% from "input/text.sql" import quote_bare %}

{# MASKS have a bit for each customer of a block. Rows cost more than bits, so they are as wide as the engine computes well.
   A block has an even size, so that a case and its control share one (significant/). CASES are its even customers. #}
{% set BLOCK_SIZE = 126 %}
{% set NOBODY = "0" %}
{% set CASES = "cast(%d as hugeint)" % (2 ** BLOCK_SIZE // 3) %}
{% macro controls_as_cases(mask) %}({{ mask }} >> 1){% endmacro %}
{% macro customer_bit(customer) %}(cast(1 as hugeint) << ({{ customer }} % {{ BLOCK_SIZE }})){% endmacro %}
{% macro count_bits(mask) %}bit_count({{ mask }}){% endmacro %}
{# An aggregate: a bigint that is the same for the same customers. #}
{% macro checksum(mask) %}cast(hash(bit_xor({{ mask }})) >> 1 as bigint){% endmacro %}
{# The widest integer that is quick to sum. #}
{% set WIDE_TYPE, WIDE_BITS = "hugeint", 127 %}

{# KEYS: two ints as one bigint. A key made from two tables also fixes the order of a three-way join. #}
{% macro pack(high, low) %}((cast({{ high }} as bigint) << 32) | ({{ low }})){% endmacro %}
{% macro high(key) %}cast({{ key }} >> 32 as int){% endmacro %}
{% macro low(key) %}cast({{ key }} & 4294967295 as int){% endmacro %}
{# Whether a join on a key below a million is a look-up in an array, at twice the speed of a hash table. #}
{% set ARRAY_JOINS = true %}

{# PATTERNS as users get them: a list of steps, each a list of items. #}
{% macro one_step(items) %}[{{ items }}]{% endmacro %}
{% macro all_but_last_step(steps) %}{{ steps }}[:-2]{% endmacro %}
{% macro last_step(steps) %}{{ steps }}[-1]{% endmacro %}
{% macro step_with(step, items) %}{{ step }} || {{ items }}{% endmacro %}
{# From rows of (entry, pattern) to (entry, step, items), and from those to (entry, step, item). #}
{% macro steps_of(entries) -%}
select e.entry, unnest(e.pattern) as items, generate_subscripts(e.pattern, 1) as step from {{ entries }} as e
{%- endmacro %}
{% macro items_of(steps, item_type) %}select s.entry, s.step, unnest(s.items) as item from {{ steps }} as s{% endmacro %}

{# JSON. A column of patterns as text; a test of that text, if reading it makes none; and the pattern in it.
   A bare number keeps its spelling, since the item may be the text 1.50. #}
{% macro json_text(column, type) %}cast({{ column }} as varchar){% endmacro %}
{% macro is_json(text) %}json_valid({{ text }}){% endmacro %}
{% macro json_pattern(text) %}from_json({{ quote_bare(text, "[-0-9][-+.0-9eE]*") }}, '[["varchar"]]'){% endmacro %}
{# The items of a list that is written as text (input/cells.sql), as text. #}
{% macro text_list(text) %}if(json_valid({{ text }}), {{ quote_bare(text, "[-0-9][-+.0-9eE]*") }}::json::varchar[], try_cast({{ text }} as varchar[])){% endmacro %}

{# An `order by` for ids. `fields` has the name and type of each part, if an id has several. #}
{% macro id_order(id, fields) %}{{ id }}{% endmacro %}

{# A duration as the bound of a window's frame. Only in a macro can it be null. #}
{% macro frame_bound(duration) %}coalesce({{ duration }}, 0){% endmacro %}

{# HINTS, which change no answer. DuckDB hashes the side of a join that it thinks is smaller, and thinks that an unnest
   adds no rows. At the end of a `from` list, this is one row that it takes for thousands, so that side is streamed. #}
{% macro streamed() %}, (select 1 as many from range(10000) where range * range = 0) as many{% endmacro %}
{# At the end of a table's query: in this order, joins on the column stay in the cache. #}
{% macro clustered_by(column) %} order by {{ column }}{% endmacro %}
{# What becomes of a query that is declared `shard_by` or `per_shard` (runtime/script.py). Only Spark has shards. #}
{% macro shard_by(select, key, stored) %}{{ select }}{% endmacro %}
{% macro per_shard(select) %}{{ select }}{% endmacro %}
