{# Reads the texts as plain numbers. The one row has the digits that they need before and after the point,
   and the text that needs most. #}
select greatest(max(whole), 1), greatest(max(scale), 0), arg_max(text, greatest(whole, scale))
from (
    select
        text,
        length(regexp_extract(number, '^[+-]?0*(\d*)', 1)) + exponent as whole,
        length(regexp_extract(number, '\.(\d*?)0*($|[eE])', 1)) - exponent as scale
    from (
        select
            text,
            {{ reading | identifier }} as number,
            coalesce(try_cast(regexp_extract({{ reading | identifier }}, '[eE](.*)', 1) as integer), 0) as exponent
        from {{ t.time_readings }}
    ) as numbers
) as digits
