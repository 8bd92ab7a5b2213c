{# Reads a source. The row, if there is one, is a time that a plain cast would refuse or misread.
   The cast alone is no test: it drops an offset, a PM or a clock without a word. #}
{% set text = name | identifier %}
select {{ text }}
from {{ table.sql }} as source
where {{ text }} <> ''
    and (not regexp_full_match({{ text }}, {{ form | literal }}) or try_cast({{ text }} as {{ kind | lower }}) is null)
limit 1
