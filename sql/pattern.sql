{# A pattern is a row of a tree, so that the same SQL serves every k. Import this `with context`.

   id             unique, and within a pass in the order of the patterns themselves
   prefix         the id of the pattern without its last item (0 for none)
   suffix         the id of the pattern without its first item
   extension      what it adds to its prefix: a symbol, in a new step or in the same one
   link           the large pair or litemset that it ends with (count/links/links.sql)
   filters_met    a bit for each item filter that it meets: 1 starts_with, 2 ends_with, then each of contains
   summary        of who supports it: a checksum for top_k with closed, or the counts of its controls (count/masks.sql) #}

{# These pack a number with `same_step`, which is 0 or 1, since a join on one small int is the fastest. #}
{% macro extension(symbol, same_step) %}(2 * {{ symbol }} + {{ same_step }}){% endmacro %}
{% macro link(pattern_id, same_step) %}(2 * {{ pattern_id }} + {{ same_step }}){% endmacro %}
{% macro symbol_of(extension) %}({{ extension }} >> 1){% endmacro %}
{% macro same_step(extension) %}({{ extension }} & 1){% endmacro %}

{% macro min_count() %}{{ scalar("threshold", "least_count") }}{% endmacro %}

{# The key of pattern p plus an extension, with p's own last item deleted. The new item then stays in the same step
   only if both were. Under a max_gap it is null if that deletes a whole step, since the result is not contiguous. #}
{% macro without_last_but_one(p, added) -%}
case when not {{ option.contiguous }} or {{ same_step("(%s.extension | %s)" % (p, added)) }} = 1
        then {{ engine.pack(p ~ ".prefix", extension(symbol_of(added), same_step("%s.extension & %s" % (p, added)))) }} end
{%- endmacro %}

{% macro passes_filters(p) -%}
({{ p }}.n_steps >= {{ option.min_steps }} and ({{ p }}.filters_met & {{ option.all_filters }}) = {{ option.all_filters }})
{%- endmacro %}

{# What pattern p meets with one more item. Only the first step can meet starts_with, and only the last ends_with. #}
{% macro filters_met(p, added, item) -%}
case
        when {{ same_step(added) }} = 0 then ({{ p }}.filters_met & (~2)) | ({{ item }}.filters_met & (~1))
        when {{ p }}.n_steps = 1 then {{ p }}.filters_met | {{ item }}.filters_met
        else {{ p }}.filters_met | ({{ item }}.filters_met & (~1))
    end
{%- endmacro %}
