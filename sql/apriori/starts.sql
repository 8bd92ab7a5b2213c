{# For otf-generate: `tails` is Lk with ids. A row of `starts` says that for the customers of `mask`, the latest start of
   the tail `id` comes after this occurrence of the symbol. It is built along the links, from the last litemset backwards. #}
{% hands_on tails, starts %}
{% from "apriori/columns.sql" import columns %}

{% call table("tails") %}
select cast(row_number() over () as int) as id, {{ columns("y", upto(k)) }} from {{ t["L" ~ k] }} as y
{% endcall %}

{% for i in upto(k) | reverse %}
{% call table("starts") %}
select y.id, pairs.a as symbol, {{ engine.low("links.link_key") }} as occurrence,
    bit_or(links.mask{{ " & later.mask" if not loop.first }}) as mask
from {{ t.tails }} as y
join {{ t.pairs }} as pairs on pairs.b = y.litemset{{ i }}{{ " and pairs.a = y.litemset" ~ (i - 1) if i > 1 }}
join {{ t.links }} as links on {{ engine.high("links.link_key") }} = pairs.link
{% if not loop.first %}
join {{ t.starts }} as later on later.id = y.id and later.occurrence = links.next_occurrence
where (links.mask & later.mask) <> {{ engine.NOBODY }}
{% endif %}
group by y.id, pairs.a, links.link_key
{% endcall %}
{% endfor %}
