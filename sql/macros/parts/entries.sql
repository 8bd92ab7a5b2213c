{# From `given_patterns`(written), lists or their JSON: rows of (entry, step, item) in the type of the items of `source`,
   and a row for any `fault`. #}
{% from "input/wanted.sql" import as_items %}
{{ reads("source", "given_patterns") }}

{% call table("read") %}
select written, __fault, case
    when typeof(written) in ('VARCHAR', 'JSON') then case
        when json_valid(written::varchar) and not (json_type(written::varchar, '$[*][*]') && ['ARRAY', 'OBJECT'])
        then try({{ engine.json_pattern("written::varchar") }})
    end
    when regexp_matches(typeof(written), '[^\]](\[\d*\]){2}$') then try_cast(written as varchar[][])
end as steps
from {{ t.given_patterns }}
{% endcall %}

{% call view("requested") %}
select steps as pattern from {{ t.read }}
{% endcall %}
{% include "analysis/entries.sql" %}

select coalesce(__fault, 'The pattern ' || written::varchar || ' is not a list of steps, each a list of items, such as [[''a''], [''b'', ''c'']].') as fault
from {{ t.read }} where steps is null or list_bool_or([step is null for step in steps])
union all by name
from {{ t.malformed }} where fault is not null
union all by name
{{ as_items("(select 'A pattern' as name, entry, step, item as text from %s where item is not null)" % t.entry_items, t.source) }}
