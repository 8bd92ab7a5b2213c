{#- Reads nothing. `plant` makes the papers' planted sequences; `draw` makes ranges of data sequences
    from them, one row per (id, time, item). Every random number is a hash of what it is for, so neither
    the threads nor the batches change the data. -#}

{% macro key(parent, purpose) %}hash(xor({{ parent }}, hash({{ purpose }}))){% endmacro %}

{% macro uniform(parent, purpose) %}(({{ key(parent, purpose) }} >> 12)::double + 0.5) / 2 ** 52{% endmacro %}

{% macro exponential(parent, purpose) %}-ln({{ uniform(parent, purpose) }}){% endmacro %}

{#- Weights are whole numbers, because a sum of floats depends on its order. -#}
{% macro weight(parent) %}1 + floor(64 * {{ exponential(parent, "'weight'") }})::bigint{% endmacro %}

{#- An as-of join of a uniform number to `start` draws a value by weight. -#}
{% macro wheel(weights) %}
select value, (sum(weight) over (order by value) - weight) / sum(weight) over () as start
from ({{ weights }})
where weight > 0
{% endmacro %}

{% macro one_plus_poisson(mean) %}
{% set rate = "greatest(%s - 1, 1e-300)" % (mean | literal) %}
select (k + 1)::integer as value, round(1e12 * exp(k * ln({{ rate }}) - {{ rate }} - lgamma(k + 1)))::bigint as weight
from range(ceil(2 * {{ rate }})::bigint + 40) as counts (k)
{% endmacro %}

{#- k of the numbers 1..n, at random, in order. -#}
{% macro choose(k, n, parent, purpose) %}
list_sort(list_grade_up([{{ key(key(parent, purpose), "c") }} for c in range({{ n }})])[:{{ k }}])
{% endmacro %}

{#- A size, less one for as long as a uniform draw exceeds the keep level. -#}
{% macro thinned(size, keep_level, parent) %}
greatest({{ size }} - floor(ln({{ uniform(parent, "'thin'") }}) / ln(1 - {{ keep_level }}))::integer, 0)
{% endmacro %}

{#- A table of entries, each a list of symbols: item sets over items, or sequences over item sets. -#}
{% macro entries(name, n_entries, mean_size, n_symbols, seed) %}
{% set root = key("hash(%d::bigint)" % seed, name | literal) %}
with recursive
symbols as (
    {{ wheel("select value, %s as weight from range(1, %d + 1) as symbols (value)"
             % (weight(key(key(root, "'symbol'"), "value")), n_symbols)) }}
),
sized as materialized (
    select entry, rng, sizes.value as size
    from (select entry, {{ key(root, "entry") }} as rng from range(1, {{ n_entries }} + 1) as entries (entry))
    asof join ({{ wheel(one_plus_poisson(mean_size)) }}) as sizes on {{ uniform("rng", "'size'") }} >= sizes.start
),
overlapping as (
    select *,
        lag(size, 1, 0) over (order by entry) as previous_size,
        least(round(size * 0.25 * {{ exponential("rng", "'overlap'") }})::integer, size, previous_size) as n_copied
    from sized
),
places as materialized (
    select entry, rng, place, {{ choose("n_copied", "previous_size", "rng", "'copy'") }}[place] as copy_of
    from (select *, unnest(range(1, size + 1)) as place from overlapping)
),
filled as (
    select entry, place, symbols.value as symbol
    from (select * from places where copy_of is null)
    asof join symbols on {{ uniform("rng", "place") }} >= symbols.start
    union all
    select places.entry, places.place, filled.symbol
    from filled
    join places on places.entry = filled.entry + 1 and places.copy_of = filled.place
)
select entry, rng, place, symbol::integer as symbol,
    {# Normal, with mean 0.75 and deviation 0.1, by Box and Muller. #}
    least(greatest(0.75 + 0.1 * sqrt(2 * {{ exponential("rng", "'radius'") }})
        * cos(2 * pi() * {{ uniform("rng", "'angle'") }}), 0.01), 0.999999) as keep_level
from filled
join sized using (entry)
{% endmacro %}

{% if part == "plant" %}
{% call table("itemsets") %}
select entry as itemset, keep_level, list_sort(list(distinct symbol)) as items
from ({{ entries("itemsets", p.n_itemsets, p.pattern_items, p.n_items, p.seed) }})
group by entry, keep_level
{% endcall %}

{% call table("planted") %}
select e.entry as planted, e.keep_level, {{ weight("e.rng") }} as weight,
    list({'itemset': i.itemset::integer, 'size': len(i.items)::integer, 'keep_level': i.keep_level} order by e.place) as steps
from ({{ entries("planted", p.n_patterns, p.pattern_steps, p.n_itemsets, p.seed) }}) as e
join {{ t.itemsets }} as i on i.itemset = e.symbol
group by e.entry, e.rng, e.keep_level
{% endcall %}

{# One ticket for each unit of weight, so that the many draws below are equi-joins. #}
{% call table("tickets") %}
select planted, unnest(range(upto - weight, upto))::ubigint as ticket
from (select planted, weight, sum(weight) over (order by planted)::bigint as upto from {{ t.planted }})
{% endcall %}

{% elif part == "draw" %}
{% for first, last in ranges %}
{{ "union all" if not loop.first }} (
{# A round draws one planted sequence for every customer with room. `loads` counts each slot's items. #}
with recursive rounds as (
    select id, rng, slots.value as n_slots, sizes.value as slot_size, [0 for s in range(n_slots)] as loads,
        []::integer[] as itemsets, []::integer[] as sizes, []::bigint[] as slots
    from (
        select id::integer as id, {{ key("hash(%d::bigint)" % p.seed, "id") }} as rng
        from range({{ first }}, {{ last }} + 1) as customers (id)
    )
    asof join ({{ wheel(one_plus_poisson(p.mean_transactions)) }}) as slots on {{ uniform("rng", "'slots'") }} >= slots.start
    asof join ({{ wheel(one_plus_poisson(p.mean_items)) }}) as sizes on {{ uniform("rng", "'size'") }} >= sizes.start

    union all (
        with drawn as (
            select r.id, {{ key("r.rng", "'next'") }} as rng, r.n_slots, r.slot_size, r.loads, p.steps, p.keep_level,
                r.n_slots * r.slot_size - list_sum(r.loads) as room
            from rounds as r
            join {{ t.tickets }} as k on k.ticket = {{ key("r.rng", "'draw'") }} % {{ n_tickets }}::ubigint
            join {{ t.planted }} as p using (planted)
            where list_sum(r.loads) < r.n_slots * r.slot_size
        ),
        corrupted as (
            select * replace (
                case when {{ uniform("rng", "'corrupt'") }} <= keep_level then steps
                else [
                    struct_update(steps[i], size := {{ thinned("steps[i].size", "steps[i].keep_level", key("rng", "i")) }})
                    for i in {{ choose(thinned("len(steps)", "keep_level", "rng"), "len(steps)", "rng", "'survivors'") }}
                ] end as steps
            )
            from drawn
        ),
        {# A sequence that overflows finishes its customer half the time, but never an empty one. #}
        placed as (
            select *, {{ choose("len(steps)", "n_slots", "rng", "'places'") }} as slots
            from corrupted
            where (len(steps) <= n_slots and list_sum([step.size for step in steps]) <= room)
                or room = n_slots * slot_size
                or {{ uniform("rng", "'finish'") }} < 0.5
        ),
        {# An item set that overflows its slot is skipped half the time. #}
        merged as (
            select *, list_transform(slots, lambda slot, i:
                case when loads[slot] + steps[i].size <= slot_size or {{ uniform("rng", "-i") }} < 0.5
                then steps[i].size else 0 end) as sizes
            from placed
        )
        select id, rng, n_slots, slot_size,
            list_transform(loads, lambda n, slot: n + coalesce(sizes[list_position(slots, slot)], 0)),
            [step.itemset for step in steps[:n_slots]], sizes, slots
        from merged
    )
),
bought as (
    select id, slot, unnest(
        case when size = len(items) then items
        else list_select(items, {{ choose("size", "len(items)", key("rng", "slot"), "'items'") }}) end
    ) as item
    from (select id, rng, unnest(itemsets) as itemset, unnest(sizes) as size, unnest(slots) as slot from rounds)
    join {{ t.itemsets }} using (itemset)
    where size > 0
)
select id, (dense_rank() over (partition by id order by slot))::integer as time, item
from (select distinct id, slot, item from bought)
)
{% endfor %}

{% elif part == "spmf" %}
{# Reads the generated rows. One row is a sequence as a line such as `3 8 -1 5 -1 -2`. #}
select id, array_to_string(flatten([s.items for s in list_sort(list(step))]) || [-2], ' ') as line
from (
    select id, {'time': time, 'items': list_sort(list(item)) || [-1]} as step
    from {{ t.generated }}
    where id between {{ ranges[0][0] }} and {{ ranges[-1][1] }}
    group by id, time
)
group by id
{% endif %}
