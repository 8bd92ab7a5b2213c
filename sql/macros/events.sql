{# A macro's input, as dataset.py readies it for the driver. Import this `with context`. #}
{% from "input/clock.sql" import CLOCK %}
{% from "macros/common.sql" import any_clock, fail, quoted, time_kind with context %}
{% from "macros/source.sql" import source with context %}
{% from "macros/options.sql" import DURATIONS, column_checks, is_interval, listed %}
{% from "input/wanted.sql" import survives %}

{# Text times are rewritten as their clock plus this, so that they are of one width and sort as text. #}
{% set TEXT_OFFSET = "30000000000000000000" %}

{% macro clock_of(time) -%}
case when typeof({{ time }}) = 'VARCHAR' then {{ time }}::{{ CLOCK }} - {{ TEXT_OFFSET }} else {{ any_clock(time, "null") }} end
{%- endmacro %}

{# An enum sorts by its text. #}
{% macro item_order(item) -%}
case when typeof({{ item }}) like 'ENUM%' then {{ item }}::varchar end, {{ item }}
{%- endmacro %}

{# A macro cannot take a collation off a column of unknown type, so it must notice one. #}
{% macro collated(column) -%}
case when typeof({{ column }}) = 'VARCHAR' then cast_to_type('a', {{ column }}) <= cast_to_type('B', {{ column }})
        or cast_to_type(chr(233), {{ column }}) in (cast_to_type('e', {{ column }}), cast_to_type('e' || chr(769), {{ column }})) end
{%- endmacro %}

{# Defines `name`: the source that the argument `parameter` names, where any of the `wanted` columns that it lacks reads as null.
   That leaves it to `name`_fault to complain, with the columns that there are. The case gives that null a type. #}
{% macro lenient(name, parameter, wanted, what, checks=[]) %}
{% set whole = name ~ "_input" %}
{{ source(whole, parameter, wanted, checks) }}
{% call view(name) %}
select case when false then '' else columns(*) end
from query('from {{ t[whole] }} union all by name select '
    || array_to_string([ 'null as ' || {{ quoted("c") }} for c in list_distinct([lower(c) for c in {{ wanted }}]) ], ', ') || ' where false')
{% endcall %}
{% call view(name ~ "_fault") %}
select 'the {{ what }} has no column ' || wanted.name || '. Its columns are ' || array_to_string(found, ', ') as fault
from unnest({{ wanted }}) as wanted(name), (select list(column_name) as found from (describe from {{ t[whole] }}))
where lower(wanted.name) not in [lower(c) for c in found]
{% endcall %}
{% endmacro %}

{# Defines source(id, time, item, written) from the arguments source, id_col, time_col, item_col and item_separator.
   `written` is the time as the source has it. `more` maps further columns to the arguments that name them.
   `faults` collects what is wrong with the data; end the macro with `checked`. #}
{% macro events(checks, more={}) %}
{% set named = dict(time="time_col", item="item_col", **more) %}
{% set wanted = "(" ~ listed("id_col") ~ " || [" ~ named.values() | join("::varchar, ") ~ "::varchar])" %}
{{ lenient("columns", "source", wanted, "source", column_checks + checks) }}
{% set ids = "array_to_string([" ~ quoted("c") ~ " || TEXT for c in " ~ listed("id_col") ~ "], SEPARATOR)" %}
{% call view("given") %}
from query('select ' || if(len({{ listed("id_col") }}) = 1, {{ quoted(listed("id_col") ~ "[1]") }},
        'case when ' || {{ ids | replace("TEXT", "' is not null'") | replace("SEPARATOR", "' and '") }}
        || ' then struct_pack(' || {{ ids | replace("TEXT", "''") | replace("SEPARATOR", "', '") }} || ') end') || ' as id'
{% for column, argument in named.items() %}
    || ', ' || {{ quoted(argument) }} || ' as {{ column }}'
{% endfor %}
    || ' from {{ t.columns }}')
{% endcall %}

{% call view("item_fault") %}
select case
    when regexp_matches(type, '^STRUCT|\]\[\d*\]$') then 'the item column is a ' || type || ', but must hold items or lists of items'
    when item_separator is not null and type <> 'VARCHAR' then 'item_separator splits text, but the item column is ' || type
end
from (select typeof(any_value(item)) as type from {{ t.given }} where false)
{% endcall %}

{% call when("item_separator is not null") %}
{% call view("given") %}
select * replace ([trim(part) for part in string_split(item::varchar, item_separator::varchar) if trim(part) <> ''] as item)
from {{ t.given }}
{% endcall %}
{% endcall %}

{% call table("timed") %}
select * replace (
    case when typeof(time) = 'VARCHAR' then cast_to_type(({{ any_clock("time", "kind") }} + {{ TEXT_OFFSET }})::varchar, time) else time end
        as time
), time as written
from (select *, {{ time_kind("time") }} as kind from {{ t.given }})
{% endcall %}

{# Unnesting recursively takes a list or a single item alike. An empty basket still has its id counted. #}
{% call view("source") %}
select * replace (case when false then '' else item end as item)
from (
    select * exclude (kind) replace (unnest([item], recursive := true) as item) from {{ t.timed }}
    union all by name
    select * exclude (kind) replace (null as item) from {{ t.timed }} where typeof(item) like '%]'
)
{% endcall %}

{% call table("times") %}
select min(kind) as kind, max(kind) as other_kind, typeof(any_value(time)) as type,
    [min(time)::varchar, max(time)::varchar] && ['nan', '-nan', 'inf', '-inf', 'infinity', '-infinity'] as endless,
    regexp_matches(min(time)::varchar || ' ' || max(time)::varchar, '(^|[ -])\d{20}|e\+(19|[2-9]\d|\d{3})') as huge
from {{ t.timed }}
{% endcall %}

{% call view("faults") %}
from {{ t.columns_fault }}
union all
from {{ t.item_fault }}
union all
select 'an id or item column has a collation, but text must compare by its bytes. Add collate "C" to it in a view'
from (select any_value(columns({{ listed("id_col") }})) from {{ t.columns }} where false) as ids,
    (select any_value(item) as __item from {{ t.source }} where false)
where list_bool_or([unpack({{ collated("columns(*)") }})])
union all
select case
    when kind <> other_kind then 'the time column mixes numbers, dates with an offset or dates without one'
    when endless then 'the time column has a value that is infinite or not a number'
end from {{ t.times }}
{% endcall %}
{% endmacro %}

{# Checks the time constraints against the time column, and defines the taxonomy's edges and ancestors. #}
{% macro constraints() %}
{% call view("faults") %}
from {{ t.faults }}
union all
select case
{% for name in DURATIONS %}
    when {{ name }} is not null and {{ is_interval(name) }} = numeric
        then if(numeric, '{{ name }} is an interval, but the times are numbers',
            '{{ name }} is a number, but the times are dates or timestamps. Give an interval, such as interval 30 day')
    when {{ name }} is not null and huge and type <> 'VARCHAR' then 'a time has over 19 digits, too many for {{ name }}'
{% endfor %}
end
from (select *, coalesce(kind = 'number', if(type = 'VARCHAR', null, not regexp_matches(type, 'DATE|TIME'))) as numeric from {{ t.times }})
{% endcall %}

{% call when("taxonomy is not null") %}
{{ lenient("taxonomy_columns", "taxonomy",
    "if(taxonomy_levels is null, ['child', 'parent'], " ~ listed("taxonomy_levels") ~ ")", "taxonomy") }}
{% call view("edges") %}
select child, parent from {{ t.taxonomy_columns }}
{% endcall %}
{% set named_nodes = "columns(if(taxonomy_levels is null, ['child', 'parent'], " ~ listed("taxonomy_levels") ~ "[:1]))" %}
{% call view("node_samples") %}
from (select any_value({{ named_nodes }}) from {{ t.taxonomy_columns }} where false),
    (select any_value(item) as __item from {{ t.source }} where false)
{% endcall %}

{% call when("taxonomy_levels is not null") %}
{% call table("levels") %}
select entry, names[1] as item, unnest(range(len(names) - 1, 0, -1)) as depth, unnest(names[2:]) as name
from query('select row_number() over () as entry, ['
    || array_to_string([{{ quoted("c") }} || '::varchar' for c in {{ listed("taxonomy_levels") }}], ', ')
    || '] as names from {{ t.taxonomy_columns }}')
where names[1] is not null
{% endcall %}
{% include "input/taxonomy/levels.sql" %}
{% endcall %}

{# A union finds the type that items and nodes share. #}
{% call view("node_type") %}
select item from {{ t.source }} where false
union all select child from {{ t.edges }} where false
union all select parent from {{ t.edges }} where false
{% endcall %}
{% call view("edges") %}
select cast_to_type(e.child, n.item) as child, cast_to_type(e.parent, n.item) as parent
from {{ t.edges }} as e left join {{ t.node_type }} as n on false
{% endcall %}
{% call view("source") %}
from {{ t.source }} union all by name from {{ t.node_type }}
{% endcall %}
{% include "input/taxonomy/ancestors.sql" %}

{% call view("faults") %}
from {{ t.faults }}
union all from {{ t.taxonomy_columns_fault }}
union all select 'a column of the taxonomy has a collation. Add collate "C" to it in a view'
    from {{ t.node_samples }} where list_bool_or([unpack({{ collated("columns(*)") }})])
{# As text, 1.0 is not 1. #}
union all select 'items and nodes are of the types ' || array_to_string(list_distinct(types), ', ') || '. Give them one type in a view'
    from (select [unpack(typeof(columns(*)))] as types from {{ t.node_samples }})
    where len(list_distinct(types)) > 1 and regexp_matches(types::varchar, 'FLOAT|DOUBLE|DECIMAL')
        and (taxonomy_levels is not null or regexp_matches(types::varchar, 'VARCHAR|ENUM'))
union all select 'the taxonomy has a cycle: ' || route from {{ t.cycle }}
{% endcall %}
{% endcall %}
{% endmacro %}

{# Defines `name`(item, ...) from the rows of `texts`(text, ...), with the text cast to the items' type. #}
{% macro as_items(name, texts, what) %}
{% call table(name) %}
select texts.*, try(cast_to_type(texts.text, typed.item)) as item
from {{ texts }} as texts left join (select item from {{ t.source }} where false) as typed on false
{% endcall %}
{% call view("faults") %}
from {{ t.faults }}
union all
select {{ what }} || ' has ' || coalesce(text, 'null') || ', but the items are of type ' || typeof(item)
from {{ t[name] }} where not {{ survives("text", "item") }}
{% endcall %}
{% endmacro %}

{# Stops at the first fault before any work is done on `source`. #}
{% macro check() %}
{% call table("verdict") %}
select case when min(fault) is null then true else {{ fail("first(fault) filter (fault is not null)") }} end as sound
from {{ t.faults }} as faults(fault)
{% endcall %}
{% call view("source") %}
from {{ t.source }} where (select sound from {{ t.verdict }})
{% endcall %}
{% endmacro %}

{# The rows of `name`. Reading the verdict here too makes it count when the source is empty. #}
{% macro checked(name) -%}
(from {{ t[name] }} union all by name select sound as __sound from {{ t.verdict }} where not sound)
{%- endmacro %}
