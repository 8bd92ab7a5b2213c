{# The items that the filters name, in the type of those of `source`. #}
{% from "input/wanted.sql" import filters %}
{{ reads("source") }}
{{ filters(option, t.source) }}
