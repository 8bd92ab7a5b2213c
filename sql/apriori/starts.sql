{# For otf-generate, starts(id, symbol, spot, mask): in the sequences of `mask`, the latest start of the
   k-sequence `id` comes after this occurrence of the symbol. Built from the last litemset backwards. #}
{% from "count/blocks.sql" import no_seats with context %}
{% from "apriori/columns.sql" import columns with context %}

{% call table("tails") %}
select cast(row_number() over () as int) as id, {{ columns("y", upto(k)) }} from {{ t["L" ~ k] }} as y
{% endcall %}

{% for i in upto(k) | reverse %}
{% call table("starts") %}
select y.id, pair.a as symbol, cast(l.link_key & 4294967295 as int) as spot,
    bit_or(l.mask{{ " & s.mask" if not loop.first }}) as mask
from {{ t.tails }} as y
join {{ t.pairs }} as pair on pair.b = y.litemset{{ i }}{{ " and pair.a = y.litemset" ~ (i - 1) if i > 1 }}
join {{ t.links }} as l on l.link_key >> 32 = pair.link
{% if not loop.first %}
join {{ t.starts }} as s on s.id = y.id and s.spot = l.next_spot
where (l.mask & s.mask) <> {{ no_seats() }}
{% endif %}
group by y.id, pair.a, l.link_key
{% endcall %}
{% endfor %}
