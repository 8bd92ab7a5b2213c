{# On Spark, a table with a column `shard` is partitioned by it, and a join or a group that names it needs no
   shuffle. The shard is the block of sequences (for slots, the word), which a spot or a position already
   implies, so other engines go without. Import this `with context`. #}

{# In a select list. #}
{% macro shard(value) -%}
{{ ", %s as shard" % value if dialect == "spark" }}
{%- endmacro %}

{# In a select list or a group by. #}
{% macro shard_of(rows) -%}
{{ ", %s.shard" % rows if dialect == "spark" }}
{%- endmacro %}

{% macro same_shard(a, b) -%}
{{ " and %s.shard = %s.shard" % (a, b) if dialect == "spark" }}
{%- endmacro %}

{# At the end of a select: shuffle it now, so that a window on it needs no shuffle of its own. #}
{% macro by_shard() -%}
{{ " distribute by shard" if dialect == "spark" }}
{%- endmacro %}
