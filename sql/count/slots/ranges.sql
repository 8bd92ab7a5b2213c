{# Ranges of slots as words. Import this `with context`. #}
{% from "bits.sql" import word %}

{# Each row of `rows`, once for every word from its first_slot to its last_slot, with those slots as `mask`. #}
{% macro words(rows) -%}
(
    select ranges.*,
        (9223372036854775807 >> cast(62 - least(last_slot - 63 * wide, 62) + greatest(first_slot - 63 * wide, 0) as int))
            << cast(greatest(first_slot - 63 * wide, 0) as int) as mask,
        cast(wide as int) as word
    from (
        select r.*, unnest(generate_series(cast(first_slot // 63 as bigint), cast(last_slot // 63 as bigint))) as wide
        from {{ rows }} as r
        where first_slot <= last_slot
    ) as ranges
)
{%- endmacro %}

{# The same, for rows with first_slot and upto: the slots from first_slot on that end by position upto. #}
{% macro allowed(rows, columns) -%}
(
    select {{ columns }}, w.word, w.mask & (~coalesce(c.crossing, 0)) as mask
    from {{ words("(select e.*, r.last_slot from " ~ rows ~ " as e join " ~ t.runs ~ " as r on r.position = e.upto)") }} as w
    left join {{ t.crossings }} as c on c.position = w.upto and c.word = w.word
)
{%- endmacro %}
