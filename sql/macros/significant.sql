{# seq_significant, by the scripts that seqmine_sql/analysis/significant.py plays. #}
{% from "macros/events.sql" import check, checked, clock_of, events, filters, item_order, note_faults, taxonomy with context %}

{# From `source` and `controls`: the significant `patterns` of the cohort `number`. #}
{% macro search(number) %}
{% call view("afforded") %}
select {{ given.min_count }} as least_count
{% endcall %}
{% call when("not " ~ on.threshold) %}
{% call view("patterns") %}
from {{ shared("macros/parts/search.sql", min_count=FEWEST | string, top_k=AFFORDED | string, keep="null", min_steps="null", min_interest="null") }}
{% endcall %}
{% call table("afforded") %}{% include "significant/afford.sql" %}{% endcall %}
{% endcall %}

{% call view("patterns") %}
from {{ shared("macros/parts/search.sql", min_count=scalar("afforded", "least_count"), top_k="null",
    against="case when %s then 'others' when %s then 'matched' else 'shuffled' end" % (on.cohorts, on.outcome)) }}
{% endcall %}
{% include "significant/of_cohort.sql" %}
{% endmacro %}

{% call define("seq_significant", ["source"], takes.Significant,
    "The few patterns that are more than chance: in their order, in a cohort, or before an outcome.",
    "from seq_significant('orders', outcome := 'churn', lookback := interval 7 day);") %}
{{ events(["source", "taxonomy"]) }}
{{ taxonomy() }}
{{ filters() }}

{% call view("cohorts") %}
select 1 as cohort_number
{% endcall %}
{% call when(on.cohorts) %}
{% include "analysis/cohorts.sql" %}
{% include "significant/two_cohorts.sql" %}
{{ note_faults(["torn", "alone"]) }}
{% endcall %}
{% with n_tests="(select count(*) from %s)" % t.cohorts %}{% include "significant/search_space.sql" %}{% endwith %}

{% call when("not " ~ on.cohorts) %}
{% include "significant/sequences.sql" %}
{% include "significant/shuffle.sql" %}
{% call when(on.outcome) %}
{% include "significant/outcome.sql" %}
{{ note_faults(["matching"]) }}
{% endcall %}
{% endcall %}
{{ check() }}

{% call scope("found_in_all") %}
{{ search(1) }}
{{ alias("found_in_all", "patterns") }}
{% endcall %}

{# Each round searches one cohort. The row without a label counts the rounds. #}
{% call when(on.cohorts) %}
{% set start %}
select null::varchar as label, 0::bigint as support_count, 0::double as support, 0 as n_steps, 0 as n_items, [[any_value(item)]] as pattern,
    0::double as expected_count, 0::double as ratio, 0::double as p_value, 0::decimal(19, 6) as __score, 0 as __ordinal, 0 as __cohort
from {{ t.source }} where false
{% endset %}
{% call(previous) repeat("found_in_all", start) %}
{% call query() %}
{% call table("turn") %}
select __cohort + 1 as __cohort from {{ previous }} where label is null and __cohort < (select count(*) from {{ t.cohorts }})
{% endcall %}
{% set number = scalar("turn", "__cohort") %}
{% include "significant/cohort.sql" %}
{% call view("controls") %}
from {{ t.controls }} where {{ number }} is not null
{% endcall %}
{{ search(number) }}
from {{ t.patterns }} union all by name from {{ t.turn }}
{% endcall %}
{% endcall %}

{% call view("found_in_all") %}
from {{ t.found_in_all }} where label is not null
{% endcall %}
{% endcall %}
{% include "significant/answer.sql" %}
select columns('^[^_]') from {{ checked("findings") }} order by __score desc, n_items, __cohort, __ordinal
{% endcall %}
