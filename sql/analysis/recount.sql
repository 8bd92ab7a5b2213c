{# Counts the `requested` patterns on the source, and adds them to `known`. #}
{% hands_on known %}
{% include "analysis/entries.sql" %}
{% include "analysis/matches.sql" %}
{% include "analysis/supports.sql" %}
{% include "analysis/known.sql" %}
