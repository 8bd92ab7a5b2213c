"""The databases that a run can use."""

from seqmine_sql.engines.base import Connection, Engine
from seqmine_sql.engines.duckdb import DuckDB

__all__ = ["Connection", "Engine", "connect"]


def connect(settings: Connection) -> Engine:
    return DuckDB(settings)
