{# Reads a source of patterns. A row is one pattern, as a list of lists. #}
(select {{ "from_json(%s, '[[\"varchar\"]]')" % (name | identifier) if is_text else name | identifier }} as pattern
from {{ table.sql }} as source)
