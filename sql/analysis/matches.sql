{# Looks for the patterns of entry_items in source. ends.sql says what comes of it. #}
{% hands_on asked, customers, matches, gaps, alphabet, purchases %}
{% include "analysis/tree.sql" %}
{% include "analysis/windows.sql" %}
{% include "analysis/ends.sql" %}
