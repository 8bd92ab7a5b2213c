{# The `rows` whose `time` is text, with that text made plain (input/times/parse.sql), and its `kind`. #}
{% from "input/times/plain.sql" import as_text, plain_type, texts %}
{% from "macros/common.sql" import fail, kind_of %}
{{ reads("rows") }}

{% call view("rows") %}
from {{ t.rows }} where typeof(time) = 'VARCHAR'
{% endcall %}

{% call table("plain") %}
select min(type) as type, count(*) = 0 or count(*) = 1 and min(type) is not null
    and if({{ given.time_format }} is null, true, min(type) = 'BIGINT' and {{ given.time_format }}::varchar in ('number', 'decimal-point', 'decimal-comma')) as will_do
from (select distinct {{ plain_type("time::varchar") }} as type from {{ t.rows }} where time is not null)
{% endcall %}

{% set by_pattern = "contains(%s::varchar, '%%')" % given.time_format %}
{% set text = "if(%s, regexp_replace(time::varchar, '^(\\d+)\\.0*$', '\\1'), time::varchar)" % by_pattern %}
{% set decimal_commas = "exists (from %s where __decimal_commas)" % t.rows %}
{% call view("time_texts") %}
{{ texts(text, "(from %s where not %s)" % (t.rows, scalar("plain", "will_do"))) }}
{% endcall %}
{% include "input/times/parse.sql" %}

{% call table("kind") %}
select case
    when f.fault is not null then {{ fail("f.fault") }}
    when f.type like 'DECIMAL(38%' and exists (from {{ t.times }} where (abs(try_cast(plain as decimal(38, 18))) < 1e19) is not true or regexp_matches(plain, '\.\d{18,}[1-9]'))
        then {{ fail("'A macro takes times in text with up to 19 digits before the point and 18 after it.'") }}
    else {{ kind_of("if(p.will_do, p.type, f.type)") }}
end as kind
from {{ t.plain }} as p, {{ t.time_form }} as f
{% endcall %}

select r.* replace (cast_to_type(coalesce(p.plain, r.time::varchar), r.time) as time), {{ scalar("kind", "kind") }} as kind
from {{ t.rows }} as r
left join {{ t.times }} as p on p.text = {{ text }}
