{# Sets as bits. Import this `with context`. #}

{# The links kernel's mask is a set of customers of one block. sql/dialects/ says how wide it is. #}
{% macro block_of(customer) %}cast({{ customer }} // {{ engine.BLOCK_SIZE }} as int){% endmacro %}
{% macro support(mask) %}cast(sum({{ engine.count_bits(mask) }}) as bigint){% endmacro %}
{% macro checksum(mask) %}case when {{ option.checksums }} then {{ engine.checksum(mask) }} end{% endmacro %}

{# From rows of (id, mask), in which no customer comes twice for one id. #}
{% macro supports(supporters) -%}
select id, {{ support("mask") }} as support_count, {{ checksum("mask") }} as checksum
from {{ supporters }} as supporters group by id
{%- endmacro %}

{# Any other set of numbers is in words, which are bits 0 to 62 of a bigint on every engine. #}
{% macro word_of(n) %}cast({{ n }} // 63 as int){% endmacro %}
{% macro bit_of(n) %}(cast(1 as bigint) << cast({{ n }} % 63 as int)){% endmacro %}
{% macro first_of(word) %}63 * cast({{ word }} as bigint){% endmacro %}
{% macro lowest_bit(mask) %}cast(bit_count(({{ mask }} & (-{{ mask }})) - 1) as int){% endmacro %}
