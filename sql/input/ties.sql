{# Makes several time columns one, which sorts as they do and still says when the first was (see `as_key`).
   From `source`, whose other columns are `kept`. `clock` and `ties` are SQL on its rows. #}
{% from "input/clock.sql" import as_key %}

{% call table("source") %}
select {{ kept | join(", ") }},
    {{ as_key(clock) }} || lpad(cast(dense_rank() over (partition by id order by time, {{ ties | join(", ") }}) as varchar), 10, '0') as time
from {{ t.source }} as source
{% endcall %}
