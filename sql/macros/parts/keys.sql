{# The `rows` whose time is text, with a key in its place that sorts as the time does (see input/clock.sql). #}
{% from "input/clock.sql" import CLOCK, as_key %}
{% from "input/times/plain.sql" import is_plain, plain_type %}
{% from "macros/common.sql" import any_clock, fail %}
{{ reads("rows") }}

{% call view("source") %}
select * exclude (time), {{ any_clock("time", "kind") }} as time, time as sample
from {{ shared("macros/parts/plain_times.sql") }}
{% endcall %}

{% call view("keyed") %}
select * exclude (ties, sample) replace (cast_to_type({{ as_key("time") }}, sample) as time) from {{ t.source }}
{% endcall %}

{% call when(on.ties) %}
{% set tie %}
case
    when regexp_full_match(tie, '-?\d{1,19}(\.\d{1,18})?') then tie::{{ CLOCK }}
    when {{ plain_type("tie") }} is not null then epoch_us(tie::timestamptz)
    else {{ fail("'A later time column holds ' || tie || ', which is neither a plain number nor an ISO date.'") }}
end
{%- endset %}
{% call view("source") %}
select * replace ([{{ tie }} for tie in ties] as ties) from {{ t.source }}
{% endcall %}
{% set kept, clock, ties = ["* exclude (time, ties, sample)"], "time", ["ties"] %}
{% include "input/ties.sql" %}
{% call view("keyed") %}
from {{ t.source }}
{% endcall %}
{% endcall %}
from {{ t.keyed }}
