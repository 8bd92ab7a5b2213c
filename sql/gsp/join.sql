{# GSP's join phase. Where p without its first item equals q without its last, p gains the last item of q, in a new step
   if it begins one in q. Both are of L(k-1), and a row of `candidates` has the columns of pattern.sql.
   A candidate ends as q does, and so has its link, unless it is all one step.

   A pass plays growing, join, prune, count/parents, the kernel's advance and count, counted and next. #}
{% hands_on candidates %}
{% from "pattern.sql" import filters_met, same_step, symbol_of, without_last_but_one with context %}
{% set n_steps = "p.n_steps + 1 - " ~ same_step("q.extension") %}

{% call view("candidates") %}
select {{ engine.pack("p.id", "q.extension") }} as id, p.id as prefix, q.id as suffix, q.extension,
    case when {{ n_steps }} > 1 then q.link end as link, {{ n_steps }} as n_steps, p.n_items + 1 as n_items, p.filters_met,
    {{ without_last_but_one("p", "q.extension") }} as without_last_but_one
from {{ t.growing }} as p, {{ t.large }} as q
where p.suffix = q.prefix and {{ n_steps }} <= {{ option.max_steps }} and {{ in_batch("p.id") }}
{% endcall %}

{# The new item may meet a filter. #}
{% call when(on.item_filters) %}
{% call view("candidates") %}
select c.id, c.prefix, c.suffix, c.extension, c.link, c.n_steps, c.n_items,
    {{ filters_met("c", "c.extension", "items") }} as filters_met, c.without_last_but_one
from {{ t.candidates }} as c
join {{ t.items }} as items on items.symbol = {{ symbol_of("c.extension") }}
{% endcall %}
{% endcall %}
