{# The sort and litemset phases inside a macro, as mining/sequences.py plays them. #}
{% hands_on totals, customers, litemsets, all_inclusions %}
{% from "macros/passes.sql" import first_pass, in_batch, larger_litemsets with context %}

{{ first_pass() }}
{% include "phases/sort.sql" %}
{% include "count/links/occurrences.sql" %}
{% include "phases/litemset/singles.sql" %}
{% include "phases/litemset/pairs.sql" %}
{{ alias("large_pairs", "pair_counts") }}
{% include "gsp/pairs.sql" %}
{{ larger_litemsets() }}
{{ append("all_inclusions", "inclusions") }}
{{ alias("found", "singles") }}
{{ append("found", "litemsets") }}
{% include "phases/litemset/number.sql" %}
