"""How Spark's adapter carries the shard through a query that is declared per_shard."""

import pytest

from seqmine_sql.core.templates import exports
from seqmine_sql.engines.spark.dialect import ToSpark
from seqmine_sql.engines.translation import parse

CASES = {
    "select x from a group by x": "select x, a.shard from a group by x, a.shard",
    "select x from small group by x": "select x from small group by x",
    "select x from a union all select x from b": (
        "select x, a.shard from a union all select x, b.shard from b"
    ),
    "select *, count(*) over (partition by x) from a": (
        "select *, count(*) over (partition by x, a.shard) from a"
    ),
    "select x from (select x from a) as c": "select x, c.shard from (select x, a.shard from a) as c",
    "select x from a where x in (select max(x) from b group by y)": (
        "select x, a.shard from a where x in (select max(x) from b group by y)"
    ),
    "select b.* from a join small on x = y join b on x = z": (
        "select /*+ broadcast(small), shuffle_hash(b) */ b.* from a join small on x = y "
        "join b on x = z and b.shard = a.shard"
    ),
}


def translated(select):
    to_spark = ToSpark({})
    to_spark.with_shard |= {"a", "b"}
    return to_spark.sql(parse(select)).lower()


@pytest.mark.parametrize(("select", "carried"), CASES.items())
def test_only_a_declared_query_is_kept_to_its_shard(select, carried):
    assert f"({carried})" in translated(exports("dialects/spark.sql").per_shard(select))
    assert translated(select) == select


def test_a_view_that_is_cut_anew_may_cross_shards():
    spark, across = exports("dialects/spark.sql"), "select max(x) as x from a group by y"
    assert f"({across})" in translated(
        spark.per_shard(f"select x from ({spark.shard_by(across, 'x', True)}) as c")
    )
