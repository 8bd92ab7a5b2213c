"""The settings that each statement runs under. They follow from the sizes of the tables that it reads."""

import math
import re

FEW_ROWS = 5_000  # compiling a query would take longer than interpreting it for these
SMALL_TABLE = 100_000  # rows. It is one partition, so that a query on such tables is one task
EVENTS_PER_PARTITION = 500_000

# For a session that the program starts. A run is many short queries of a few shapes.
AT_START = {"spark.buffer.pageSize": "4m", "spark.sql.codegen.cache.maxEntries": "1000"}

# A setting of None is Spark's default, whatever the session has.
type Settings = dict[str, str | None]

# How text is read, and that a copy of the source keeps its microseconds.
TEXT: Settings = {"spark.sql.variable.substitute": "false", "spark.sql.parquet.outputTimestampType": None}

# The families of settings that change what a statement means, or let it skip rows.
_MEANING = re.compile(
    r"spark\.sql\.(legacy|ansi|parser|function|datetime|decimalOperations|lateralColumnAlias|session\.collation"
    r"|timestampType|caseSensitive|groupBy|orderBy|storeAssignmentPolicy|files\.ignore)"
)

MEANING: Settings = {
    "spark.sql.timestampType": "TIMESTAMP_LTZ",  # or a cast to timestamp would drop the zone
    "spark.sql.ansi.enabled": "true",  # an overflow is an error
    "spark.sql.decimalOperations.allowPrecisionLoss": "false",
}

_ALWAYS: Settings = (
    TEXT
    | MEANING
    | {
        # Sizes are known beforehand, and an adaptive plan would forget how a table is partitioned.
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.requireAllClusterKeysForCoPartition": "false",
        "spark.sql.constraintPropagation.enabled": "false",
        "spark.sql.inMemoryColumnarStorage.compressed": "false",
        "spark.sql.broadcastTimeout": "36000",
    }
)


def changes_meaning(setting: str) -> bool:
    """If so, our statements run under Spark's default for it."""
    return bool(_MEANING.match(setting))


def partitions(events: int, cores: int) -> int:
    """The same for a whole run, so that tables partitioned by shard line up."""
    return 1 if events <= FEW_ROWS else cores * math.ceil(events / (cores * EVENTS_PER_PARTITION))


def settings(rows: int, n_partitions: int) -> Settings:
    """For a statement that reads this many rows, and may spread over this many tasks."""
    few = rows <= FEW_ROWS
    return _ALWAYS | {
        "spark.sql.shuffle.partitions": str(n_partitions),
        "spark.sql.autoBroadcastJoinThreshold": "-1" if few else "32m",
        "spark.sql.codegen.wholeStage": "false" if few else "true",
        "spark.sql.codegen.factoryMode": "NO_CODEGEN" if few else "FALLBACK",
    }
