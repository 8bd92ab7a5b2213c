{# What follows from the options of seqmine_sql/core/options.py, and the rules between them. `given` has SQL for each
   argument and `value` for what it means. The driver evaluates all this once; a macro does as it is bound.

   option.x   an option as scripts read it: its value, unless it is set here
   on.x       a condition for `when`
   rules      (condition, message) for what is refused #}
{% set ties = "len(%s) > 1" % value.time_col %}
{% set gsp = "%s = 'gsp'" % value.algorithm %}
{% set controls = "(%s is not null)" % given.against %}
{% set keep = "coalesce(%s, case when %s then 'findings' when %s then 'all' else 'maximal' end)" % (value.keep, controls, gsp) %}
{% set absorb = keep ~ " in ('closed', 'maximal')" %}

{% macro has(name) %}{{ given[name] }} is not null{% endmacro %}
{% macro count_of(name) %}len({{ value[name] }}){% endmacro %}

{# A min_gap or window of zero is the same as none, unless different transactions can have one time. #}
{% set min_gap = "nullif(%s, if(%s, null, 0))" % (value.min_gap, ties) %}
{% set window_size = "nullif(%s, if(%s, null, 0))" % (value.window_size, ties) %}
{% set windowed = window_size ~ " is not null" %}

{# Whether only contiguous subsequences inherit a pattern's support. #}
{% set contiguous = "(%s or %s)" % (has("max_gap"), value.adjacent) %}
{% set shuffled = "(%s is not distinct from 'shuffled')" % value.against %}
{% set paired = "(%s and %s <> 'others')" % (controls, value.against) %}
{% set bounded = "(%s or %s)" % (contiguous, has("max_span")) %}
{% set timed = "(%s or %s or %s is not null)" % (bounded, windowed, min_gap) %}

{# The filters_met of a pattern that meets every item filter: see pattern.sql. #}
{% set all_filters = "(least(%s, 1) + 2 * least(%s, 1) + 4 * ((1::bigint << least(%s, 61)) - 1))"
    % (count_of("starts_with"), count_of("ends_with"), count_of("contains")) %}
{% set item_filters = all_filters ~ " > 0" %}
{# For rules, top_k counts only the patterns that make one. Without it single steps stay: rules need their counts. #}
{% set min_steps = "greatest(%s, if(%s, 2, 1))" % (value.min_steps, has("top_k")) if "min_confidence" in declared else value.min_steps %}
{% set filtered = "(%s or %s > 1 or %s)" % (item_filters, min_steps, has("min_interest")) %}
{% set rising = "(%s and %s and %s <> 'maximal' and not %s)" % (has("top_k"), gsp, keep, has("min_interest")) %}
{% set threshold = "(%s or %s)" % (has("min_support"), has("min_count")) %}

{% set option = dict(value,
    keep=keep,
    min_gap=min_gap,
    window_size=window_size,
    min_support="coalesce(%s, 0)" % value.min_support,
    min_count="coalesce(%s, 1)" % value.min_count,
    min_steps=min_steps,
    max_steps="coalesce(%s, %d)" % (value.max_steps, UNLIMITED),
    max_items="coalesce(%s, %d)" % (value.max_items, UNLIMITED),
    min_interest="try_cast(%s::varchar as decimal(19, 12))" % value.min_interest,
    contiguous=contiguous,
    with_blocks="(%s or %s)" % (contiguous, controls),
    with_controls=controls,
    paired=paired,
    shuffled=shuffled,
    all_filters=all_filters,
    closed="(%s = 'closed')" % keep,
    checksums="(%s and %s = 'closed')" % (rising, keep),
) %}

{% set on = {
    "ties": ties,
    "taxonomy": has("taxonomy"),
    "span": has("max_span"),
    "contiguous": contiguous,
    "bounded": bounded,
    "windowed": windowed,
    "gaps_only": "%s and not %s" % (contiguous, has("max_span")),
    "by_windows": "(%s or %s)" % (windowed, has("max_span")),
    "timed": timed,
    "measured": "(%s or %s)" % (timed, has("lookback")),
    "threshold": threshold,
    "item_filters": item_filters,
    "narrow": "%s and not %s" % (item_filters, has("min_interest")),
    "filtered": filtered,
    "max_steps": has("max_steps"),
    "max_items": has("max_items"),
    "short_patterns": "(%s or %s) and not %s" % (has("max_steps"), has("max_items"), contiguous),
    "interest": has("min_interest"),
    "shorter": keep ~ " <> 'all'",
    "absorb": absorb,
    "absorb_in_full": "%s and (%s or %s or %s and (%s & 3) > 0)" % (absorb, has("taxonomy"), controls, contiguous, all_filters),
    "controls": controls,
    "by_blocks": "(%s or %s)" % (contiguous, paired),
    "findings": keep ~ " = 'findings'",
    "cohorts": has("cohort_col"),
    "outcome": has("outcome"),
    "lookback": has("lookback"),
    "other_items": "%s and not %s" % (controls, shuffled),
    "top_k": has("top_k"),
    "rising": rising,
} %}

{# For rules, top_k is `most_rules`, and they come from the first `first_patterns` patterns, or from all if that is null.
   If too few of those pass min_confidence, `in_rounds` takes ten times as many, and so on. #}
{% if "sort_by" in declared %}
{% set picky = value.min_confidence ~ " > 0" %}
{% set by_support = "%s and %s = 'support'" % (has("top_k"), value.sort_by) %}
{% set in_rounds = "(%s and %s and (%s or not %s))" % (by_support, picky, rising, threshold) %}
{% set option = dict(option,
    most_rules="coalesce(%s, %d)" % (value.top_k, UNLIMITED),
    first_patterns="case when %s then least(%s::bigint * 10, %d) when %s and not %s then %s end"
        % (in_rounds, value.top_k, UNLIMITED, by_support, picky, value.top_k),
) %}
{% set on = dict(on, in_rounds=in_rounds, some_rules="(%s or %s)" % (picky, has("top_k"))) %}
{% endif %}

{# Each applies to the calls that take the option under which it stands. #}
{% set needs_threshold = ("alpha" not in declared) | literal %}
{% set rules = {
    "outcome": [
        ("%s and %s" % (has("outcome"), has("cohort_col")), "'Give cohort_col or outcome, not both.'"),
        ("%s and not %s" % (has("lookback"), has("outcome")), "'lookback needs an outcome, from which it looks back.'"),
        ("not " ~ gsp, value.algorithm ~ " || ' cannot count what chance gives. Use gsp.'"),
    ],
    "adjacent": [("%s and %s" % (value.adjacent, windowed),
        "'adjacent cannot be used with window_size, where a step is not one transaction.'")],
    "taxonomy_levels": [("%s and not %s" % (has("taxonomy_levels"), has("taxonomy")),
        "'taxonomy_levels needs taxonomy, the table that has those columns.'")],
    "min_count": [
        ("%s and %s" % (has("min_support"), has("min_count")), "'Give min_support or min_count, not both.'"),
        ("not %s and not %s and %s" % (threshold, has("top_k"), needs_threshold),
            "'Give min_support (such as 0.01)%s.'" % (", min_count or top_k" if "top_k" in declared else " or min_count")),
    ],
    "top_k": [("not %s and %s = 'maximal' and %s" % (threshold, keep, needs_threshold),
        "'Which patterns are maximal depends on the threshold, so top_k cannot choose it. "
        "Add min_support or min_count, or set keep to all or closed.'")],
    "min_steps": [("%s > least(%s, %s)" % (value.min_steps, option.max_steps, option.max_items),
        "'min_steps is more than max_steps or max_items: no pattern could pass.'")],
    "min_interest": [("%s and not %s" % (has("min_interest"), has("taxonomy")), "'min_interest needs a taxonomy.'")],
    "min_confidence": [("least(%s, %s) = 1" % (option.max_steps, option.max_items),
        "'A rule has at least two steps, so max_steps and max_items cannot be 1.'")],
    "sort_by": [("not %s and %s <> 'support'" % (threshold, given.get("sort_by")),
        "'The rarest rules have the highest ' || %s || ', so top_k cannot choose a threshold. Add min_support or min_count.'"
            % given.get("sort_by"))],
    "algorithm": [
        ("not " ~ gsp, value.algorithm ~ " || ' does not take ' || nullif(concat_ws(', ', "
            ~ "if(%s, 'min_gap', null), if(%s, 'max_gap', null), if(%s, 'window_size', null), if(%s, 'max_span', null), "
                % (has("min_gap"), has("max_gap"), has("window_size"), has("max_span"))
            ~ "if(%s, 'adjacent', null), if(%s, 'taxonomy', null)), '') || '. Use gsp.'" % (value.adjacent, has("taxonomy"))),
        ("%s like '%%-some' and %s <> 'maximal'" % (value.algorithm, keep),
            value.algorithm ~ " || ' finds only maximal patterns. For the others, use gsp.'"),
        ("%s and %s <> 'dynamic-some'" % (has("stride"), value.algorithm), "'stride belongs to the algorithm dynamic-some.'"),
        ("%s and %s <> 'apriori-some'" % (has("next_length"), value.algorithm), "'next_length belongs to the algorithm apriori-some.'"),
    ],
} %}
