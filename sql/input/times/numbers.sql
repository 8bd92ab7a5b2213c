{# Reads the distinct texts. A row is one of them as a plain number under each way to read its marks,
   or NULL where that way does not fit. #}
select
    text,
{% for way, (decimal, thousands) in ways.items() %}
{% set whole = "(\\d+|[1-9]\\d{0,2}([%s ']\\d{3})+)" % thousands %}
{% set number = "[+-]?(%s([%s]\\d*)?|[%s]\\d+)([eE][+-]?\\d{1,3})?" % (whole, decimal, decimal) %}
    case when regexp_full_match(spaced, {{ number | literal }})
        then replace(regexp_replace(spaced, '[{{ thousands }} '']', '', 'g'), ',', '.')
    end as {{ way | identifier }}{{ "," if not loop.last }}
{% endfor %}
from {{ t.time_texts }}
