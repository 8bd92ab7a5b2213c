{# Patterns are rows of a tree. Import this `with context`.

   id             unique, and within a pass in the order of the patterns themselves
   prefix         the pattern without its last item (0 for none)
   suffix         the pattern without its first item
   code           2 * the last item, plus 1 if that item continues a step
   link           what the counting kernel follows to get here from the prefix
   marks          which item filters it meets: 1 starts_with, 2 ends_with, then a bit for each of contains
   witness        a checksum of the supporting sequences, for top_k with closed #}
{% from "bits.sql" import pack %}

{% macro min_count() -%}
{{ scalar("threshold", "least_count") }}
{%- endmacro %}

{% macro passes_filters(p) -%}
({{ p }}.n_steps >= {{ option.min_steps }} and ({{ p }}.marks & {{ option.marks }}) = {{ option.marks }})
{%- endmacro %}

{# The marks of pattern p plus an item. Only the first step can meet starts_with, and only the last ends_with. #}
{% macro marks(p, code, item_marks) -%}
case
        when {{ code }} % 2 = 0 then ({{ p }}.marks & (-3)) | ({{ item_marks }} & (-2))
        when {{ p }}.n_steps = 1 then {{ p }}.marks | {{ item_marks }}
        else {{ p }}.marks | ({{ item_marks }} & (-2))
    end
{%- endmacro %}

{# The key of pattern p plus an item, without p's own last item. The new item then continues a step only if
   both did. A max_gap spares that subsequence (null) if the item left out is a step between two others. #}
{% macro sibling(p, code) -%}
case when not {{ option.contiguous }} or (({{ p }}.code | {{ code }}) & 1) = 1
        then {{ pack(p ~ ".prefix", "(%s & (%s.code | (-2)))" % (code, p)) }} end
{%- endmacro %}
