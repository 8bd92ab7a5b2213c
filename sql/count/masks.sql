{# Sets as bits. Import this `with context`. #}

{# The links kernel's mask is a set of customers of one block. sql/dialects/ says how wide it is. #}
{% macro block_of(customer) %}cast({{ customer }} // {{ engine.BLOCK_SIZE }} as int){% endmacro %}
{% macro checksum(mask) %}case when {{ option.checksums }} then {{ engine.checksum(mask) }} end{% endmacro %}

{# Aggregates of masks. With controls (significant/) only the cases are support. The summary then packs two counts:
   the controls that have the pattern, and those of them whose case has it too. `bits` says how to count a mask. #}
{% macro support(mask, bits=engine) -%}
cast(sum({{ bits.count_bits("case when %s then %s & %s else %s end" % (option.with_controls, mask, bits.CASES, mask)) }}) as bigint)
{%- endmacro %}
{% macro control_counts(mask, bits=engine) -%}
{% set controls = "(%s & %s)" % (bits.controls_as_cases(mask), bits.CASES) %}
{{ engine.pack("sum(%s)" % bits.count_bits(controls), "cast(sum(%s) as int)" % bits.count_bits("%s & %s" % (controls, mask))) }}
{%- endmacro %}

{# From rows of (id, mask), in which no customer comes twice for one id. #}
{% macro supports(supporters) -%}
select id, {{ support("mask") }} as support_count,
    case when {{ option.with_controls }} then {{ control_counts("mask") }} else {{ checksum("mask") }} end as summary
from {{ supporters }} as supporters group by id
{%- endmacro %}

{# Any other set of numbers is in words, which are bits 0 to 62 of a bigint on every engine. #}
{% macro word_of(n) %}cast({{ n }} // 63 as int){% endmacro %}
{% macro bit_of(n) %}(cast(1 as bigint) << cast({{ n }} % 63 as int)){% endmacro %}
{% macro first_of(word) %}63 * cast({{ word }} as bigint){% endmacro %}
{% macro lowest_bit(mask) %}cast(bit_count(({{ mask }} & (-{{ mask }})) - 1) as int){% endmacro %}
