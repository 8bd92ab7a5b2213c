{# From `undated`, distinct texts. A row is one of them with its clock, its offset, and its day under each order of
   day, month and year: NULL where that order does not fit, and the same in all where only one is possible. #}
{% set clock = "(?:[ t]|, | at )(\\d\\d?)(?::(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?)? ?(?:([ap])\\.?m\\.?)?" %}
{% set zone = " ?(z|utc|gmt|(?:utc|gmt)?([+-])(\\d\\d?)(?::?(\\d\\d))?(?: utc)?)?" %}
{% macro day(shape, formats) %}
case when regexp_full_match(day, '{{ shape }}') then cast(try_strptime(day, {{ formats }}) as date) end
{%- endmacro %}
with split as (
    select text, lower(spaced) as spaced, case when regexp_matches(spaced, '(?i):|\d ?[ap]\.?m\b') then regexp_extract(
        lower(spaced),
        '^(.*?){{ clock }}{{ zone }}$',
        ['day', 'hour', 'minute', 'second', 'fraction', 'half', 'zone', 'sign', 'zone_hour', 'zone_minute']
    ) end as part
    from {{ t.undated }}
),

parts as (
    select
        text,
        -- "Mon, Sept. 1st, 2024" becomes "sep 1 2024".
        trim(regexp_replace(regexp_replace(regexp_replace(regexp_replace(
            coalesce(part.day, spaced),
            '^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b', ''),
            '(\d)(st|nd|rd|th)\b', '\1'),
            '(?:(sep)t\b|([a-z]{3,}))', ' \1\2 '),
            '[-/., ]+', ' ', 'g')) as day,
        part is not null as has_clock,
        coalesce(try_cast(part.hour as bigint), 0) as hour,
        coalesce(try_cast(part.minute as bigint), 0) as minute,
        coalesce(try_cast(part.second as bigint), 0) as second,
        cast(rpad(coalesce(part.fraction, ''), 9, '0') as bigint) as nanosecond,
        coalesce(part.half, '') as half,
        case when part.zone <> '' then
            (coalesce(try_cast(part.zone_hour as bigint), 0) * 60 + coalesce(try_cast(part.zone_minute as bigint), 0))
            * case when part.sign = '-' then -60 else 60 end
        end as zone_seconds
    from split
),

clocks as (
    select
        text,
        case when minute < 60 and second < 60 and coalesce(abs(zone_seconds), 0) < 86400
            and case when half = '' then hour < 24 or (hour = 24 and minute + second + nanosecond = 0) else hour <= 12 end
            then day
        end as day,
        has_clock,
        case half when 'a' then hour % 12 when 'p' then hour % 12 + 12 else hour end * 3600 + minute * 60 + second
            as seconds,
        nanosecond,
        zone_seconds
    from parts
),

days as (
    select *, coalesce(
        {{ day('\\d{4} \\w+ \\d\\d?', "['%Y %m %d', '%Y %b %d', '%Y %B %d']") }},
        {{ day('\\d{8}', "'%Y%m%d'") }},
        {{ day('(\\d\\d? [a-z]+|[a-z]+ \\d\\d?) \\d{4}', "['%d %b %Y', '%d %B %Y', '%b %d %Y', '%B %d %Y']") }},
        {{ day('(\\d\\d? [a-z]+|[a-z]+ \\d\\d?) \\d\\d', "['%d %b %y', '%d %B %y', '%b %d %y', '%B %d %y']") }},
        {{ day('\\d{4} (\\d\\d|[a-z]+)', "['%Y %m', '%Y %b', '%Y %B']") }},
        {{ day('(\\d\\d?|[a-z]+) \\d{4}', "['%m %Y', '%b %Y', '%B %Y']") }}
    ) as certain
    from clocks
)

select
    text, has_clock, seconds, nanosecond, zone_seconds, not regexp_matches(day, '\d{4}') as short_year,
{% for order, fields in {"day_first": "%d %m", "month_first": "%m %d"}.items() %}
    coalesce(
        certain,
        {{ day('\\d\\d? \\d\\d? \\d{4}', "'" ~ fields ~ " %Y'") }},
        {{ day('\\d\\d? \\d\\d? \\d\\d', "'" ~ fields ~ " %y'") }}
    ) as {{ order }},
{% endfor %}
    coalesce(certain, {{ day('\\d\\d \\d\\d? \\d\\d?', "'%y %m %d'") }}) as year_first
from days
