{# JSON objects as text, with every digit of their numbers. `wanted` is SQL for a list of keys, in any letter case. #}
{% from "input/text.sql" import quote_bare %}

{# A row is one object: its file, its `keys`, and the wanted values as a list of `cells`.
   DuckDB would round a long number to a float, so that is put in quotes first; and 1.0 is written as 1. #}
{% macro objects(reader, wanted) -%}
select file, keys, [texts[list_position(folded, lower(trim(c)))] for c in {{ wanted }}] as cells
from (
    select filename as file, json_keys(json) as keys, [lower(trim(c)) for c in keys] as folded,
        case when regexp_matches(json, '[\d.]{16}|\.0+\b') then
            {{ quote_bare("""regexp_replace(json, '(\"(?:[^\"\\\\]|\\\\.)*\")|(\\.\\d*[1-9])0+\\b|\\.0+\\b', '\\1\\2', 'g')""", "-?[\\d.]{16}[-+.\\deE]*") }}
        else json::varchar end ->> '$.*' as texts
    from {{ reader }}
)
{%- endmacro %}

{# Reads those rows. A row is (file, names): every key of the file, as often as any one object has it. #}
{% macro key_names(objects) -%}
select file, flatten(list(repeat([name], copies) order by position)) as names
from (
    select file, min(name) as name, min(position) as position, max(len([c for c in keys if lower(c) = lower(name)])) as copies
    from (select distinct file, keys from {{ objects }}) left join unnest(keys) with ordinality as named(name, position) on true
    group by file, lower(name)
)
group by file
{%- endmacro %}
