"""Where Spark keeps work tables. Either way a table has a plan of one line, and a known size."""

from typing import Any, Protocol

from pyspark.sql import DataFrame, SparkSession

from seqmine_sql.engines.spark import tuning
from seqmine_sql.engines.spark.dialect import SHARD


class Store(Protocol):
    def name(self, table: str) -> str:
        """The table in Spark's SQL."""

    def keep(self, table: str, frame: DataFrame, shards: int | None = None, few: bool = False) -> int:
        """Make the table, partitioned by shard if asked. Returns its number of rows, which may be `few`."""

    def add(self, table: str, frame: DataFrame) -> int:
        """Add rows. Returns how many the table then has."""

    def drop(self, table: str) -> None: ...


class Checkpoints:
    """In the executors' memory and on their disks, as temporary views."""

    def __init__(self, spark: SparkSession, remote: bool) -> None:
        self._spark, self._remote = spark, remote
        self._frames: dict[str, Any] = {}

    def name(self, table: str) -> str:
        return table

    def keep(self, table: str, frame: DataFrame, shards: int | None = None, few: bool = False) -> int:
        # A checkpoint cuts the plan, but inherits its estimate of size, whose digits then multiply with
        # every join. The cache measures the true size. For few rows, a limit states it at less cost.
        kept = (frame.repartition(shards, SHARD) if shards else frame).localCheckpoint(eager=False)
        old, self._frames[table] = self._frames.get(table), kept if few else kept.cache()
        try:
            rows = kept.count()
            if not shards and (few or rows <= tuning.SMALL_TABLE):
                kept = kept.coalesce(1).limit(rows) if few else kept.coalesce(1)
            kept.createOrReplaceTempView(table)
        finally:
            self._release(old)
        return rows

    def add(self, table: str, frame: DataFrame) -> int:
        return self.keep(table, self._frames[table].union(frame))

    def drop(self, table: str) -> None:
        self._spark.catalog.dropTempView(table)
        self._release(self._frames.pop(table, None))

    def _release(self, frame: Any) -> None:
        if frame is not None:
            frame.unpersist()
            if not self._remote:  # a checkpoint has no public way to go before Java collects it
                context: Any = self._spark.sparkContext
                context._jsc.sc().unpersistRDD(frame._jdf.logicalPlan().rdd().id(), False)


class Tables:
    """As Parquet tables of a schema, which outlive an executor."""

    def __init__(self, spark: SparkSession, schema: str) -> None:
        self._spark, self._schema = spark, schema

    def name(self, table: str) -> str:
        return f"{self._schema}.{table}"

    def keep(self, table: str, frame: DataFrame, shards: int | None = None, few: bool = False) -> int:
        writer = frame.repartition(shards, SHARD).write.bucketBy(shards, SHARD) if shards else frame.write
        writer.saveAsTable(self.name(table), format="parquet")
        return self._spark.table(self.name(table)).count()

    def add(self, table: str, frame: DataFrame) -> int:
        frame.write.insertInto(self.name(table))
        return self._spark.table(self.name(table)).count()

    def drop(self, table: str) -> None:
        self._spark.sql(f"drop table if exists {self.name(table)} purge")
