{# Reads the distinct texts. A row is one of them with its time, NULL if it does not fit the format.
   strptime takes 24 for the year 24, and words such as infinity for times; neither is meant. #}
select
    text,
    case when year(time) >= 100 and regexp_matches(text, '\d')
        then {{ "cast(time as date)" if is_date else "time" }}
    end as time
from (select text, try_strptime(spaced, {{ format | literal }}) as time from {{ t.time_texts }}) as parsed
