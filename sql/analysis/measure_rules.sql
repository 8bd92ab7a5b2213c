{# Looks for the `requested` parts of splits in source, for lift.sql. #}
{% hands_on measured %}
{% include "analysis/entries.sql" %}
{% include "analysis/tree.sql" %}
{% include "analysis/other_items.sql" %}
{% include "analysis/windows.sql" %}
{% include "analysis/ends.sql" %}
{% include "analysis/lift.sql" %}
