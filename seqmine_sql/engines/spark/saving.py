"""Saves a table whole or not at all. Spark's own overwrite drops the old one before it writes the new."""

import os
import re

from pyspark.sql import DataFrame

# These commit an overwrite in one step, and would lose their history to a rename.
_TRANSACTIONAL = ("delta", "iceberg")


def save(rows: DataFrame, name: str, replace: bool) -> None:
    """`name` is quoted for Spark. Ctrl-C cancels only jobs, so it cannot come between the renames."""
    spark = rows.sparkSession
    replacing = replace and spark.catalog.tableExists(name)
    if not replacing or _provider(rows, name) in _TRANSACTIONAL:
        rows.write.saveAsTable(name, mode="overwrite" if replacing else "error")
        return
    home = "".join(f"{part}." for part in re.findall(r"`(?:[^`]|``)+`|\w+", name)[:-1])
    draft, old = (f"{home}seqmine_{os.urandom(4).hex()}_{role}" for role in ("draft", "old"))
    try:
        rows.write.saveAsTable(draft)
        spark.sql(f"alter table {name} rename to {old}")
        try:
            spark.sql(f"alter table {draft} rename to {name}")
        except BaseException:
            spark.sql(f"alter table {old} rename to {name}")
            raise
        spark.sql(f"drop table {old}")
    finally:
        spark.sql(f"drop table if exists {draft}")


def _provider(rows: DataFrame, name: str) -> str:
    facts = rows.sparkSession.sql(f"describe table extended {name}").collect()
    return str({fact[0]: fact[1] for fact in facts}.get("Provider")).lower()
