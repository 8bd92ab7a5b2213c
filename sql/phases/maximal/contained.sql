{# The maximal phase in full, on what one_shorter.sql left in `kept`. It is needed under a taxonomy, and where a test, or a
   max_gap with starts_with or ends_with, can filter out every pattern in between.
   Each pattern is read as a data-sequence, and the tree of the others' prefixes is walked through it. #}
{% hands_on kept %}
{% from "pattern.sql" import extension %}
{% include "phases/members.sql" %}

{# A pattern can be absorbed only by one of its own tier: for `closed`, of its own support. #}
{% set tier = "case when %s then kept.support_count else 0 end" % option.closed %}

{% call table("tree") %}
select distinct {{ tier }} as tier, members.prefix, members.extension, members.node
from {{ t.members }} as members join {{ t.kept }} as kept on kept.id = members.id
{% endcall %}

{% call when(on.taxonomy) %}
{% call view("members") %}
select id, step, symbol from {{ t.members }} as members
union
select members.id, members.step, lineage.ancestor
from {{ t.members }} as members join {{ t.lineage }} as lineage on lineage.symbol = members.symbol
{% endcall %}
{% endcall %}

{% call table("contents") %}
select members.id, {{ tier }} as tier, members.step, members.symbol
from {{ t.members }} as members join {{ t.kept }} as kept on kept.id = members.id
{% endcall %}

{# A row says that the pattern `id` contains the pattern `node`, ending in this step. #}
{% set start %}
select contents.id, contents.tier, tree.node, contents.step
from {{ t.contents }} as contents
join {{ t.tree }} as tree
    on tree.tier = contents.tier and tree.prefix = 0 and tree.extension = {{ extension("contents.symbol", 0) }}
{% endset %}
{% call(previous) repeat("walk", start) %}
select distinct walk.id, contents.tier, tree.node, contents.step
from {{ previous }} as walk
join {{ t.contents }} as contents on contents.id = walk.id
join {{ t.tree }} as tree on tree.tier = contents.tier and tree.prefix = walk.node
    and tree.extension = {{ extension("contents.symbol", "case when contents.step = walk.step then 1 else 0 end") }}
where contents.step - walk.step between 0 and case when {{ option.contiguous }} then 1 else contents.step end
{% endcall %}

{% call table("kept") %}
select * from {{ t.kept }} as kept
anti join (select distinct node, tier from {{ t.walk }} as walk where node <> id) as absorbed
    on absorbed.node = kept.id and absorbed.tier = {{ tier }}
{% endcall %}
