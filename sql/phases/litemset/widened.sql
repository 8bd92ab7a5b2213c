{# A `from` list: each transaction that includes the prefix of an item set, and has its last item too.
   Import this `with context`. #}
{% from "pattern.sql" import extension, symbol_of %}

{% macro widened(itemsets) -%}
{{ t.inclusions }} as inclusions
join {{ itemsets }} as itemsets on itemsets.prefix = inclusions.pattern_id
join (
    select * from {{ t.occurrences }} as occurrences
    where symbol in (select {{ symbol_of("extension") }} from {{ itemsets }} as itemsets)
) as added on {{ engine.pack("added.position", extension("added.symbol", 1)) }}
    = {{ engine.pack("inclusions.position", "itemsets.extension") }}
{%- endmacro %}
