{# How unlikely a count is by chance. A score is -ln p. docs/significant.md derives them. #}

{% macro term(observed, expected) -%}
case when {{ observed }} > 0 then ({{ observed }}) * ln(cast({{ observed }} as double) / ({{ expected }})) else 0 end
{%- endmacro %}

{# Of the pairs where just one has the pattern, it is the case in `wins` and the control in `losses`. Chance tosses a coin. #}
{% macro paired_score(wins, losses) -%}
{% set half = "(%s + %s) / cast(2 as double)" % (wins, losses) %}
({{ term(wins, half) }} + {{ term(losses, half) }})
{%- endmacro %}

{# x of n sequences have the pattern, against y of m others. Chance deals the x + y among all of them.
   The last term is for that total being fixed. Without it, the score is too bold when the two barely overlap. #}
{% macro unpaired_score(x, n, y, m) -%}
{% set have, lack = "cast(%s + %s as double) / (%s + %s)" % (x, y, n, m), "cast(%s - %s + %s - %s as double) / (%s + %s)" % (n, x, m, y, n, m) %}
({{ term(x, n ~ " * " ~ have) }} + {{ term("%s - %s" % (n, x), n ~ " * " ~ lack) }}
        + {{ term(y, m ~ " * " ~ have) }} + {{ term("%s - %s" % (m, y), m ~ " * " ~ lack) }}
        - ln(greatest(8 * ({{ n }} + {{ m }}) * {{ have }} * {{ lack }}, 1)) / 2)
{%- endmacro %}

{# What a score must pay for the search: there are at most I^k * 2^(k-1) patterns of k items, and they get the share
   1 / (k (k + 1)) of alpha. `space` is the row of search_space.sql. #}
{% macro penalty(k, space) -%}
({{ k }} * ln(cast(2 * {{ space }}.n_items as double)) + ln(cast({{ k }} as double) * ({{ k }} + 1) * {{ space }}.n_tests / 2))
{%- endmacro %}

{# Not below what a double holds. #}
{% macro p_value(corrected_score) %}exp(-least(greatest({{ corrected_score }}, 0), 690)){% endmacro %}

{# Where chance gives none, as if it gave `least`. #}
{% macro ratio(observed, expected, least) %}{{ observed }} / greatest({{ expected }}, {{ least }}){% endmacro %}
