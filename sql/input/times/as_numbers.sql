{# Reads the texts as plain numbers. A row is one of them with its exact value. #}
select text, cast({{ reading | identifier }} as {{ kind }}) as time from {{ t.time_readings }}
