"""The databases that a run can use. A library is imported only when its engine is."""

from collections.abc import Iterator
from contextlib import contextmanager

from seqmine_sql.core.keywords import Options
from seqmine_sql.engines.base import Engine, libraries
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.errors import InputError
lazy from seqmine_sql.engines.postgres.engine import Postgres
lazy from seqmine_sql.engines.spark.engine import Spark

__all__ = ["Engine", "connect"]


def connect(settings: Options) -> Engine:
    if settings.con is not None and settings.db is not None:
        raise InputError("Give con or db, not both.")
    library = libraries(settings.con)
    address = settings.db if isinstance(settings.db, str) else ""
    if "psycopg" in library or address.startswith(("postgresql://", "postgres://")):
        with _extra("postgres"):
            return Postgres(settings)
    if "pyspark" in library or address.startswith(("spark:", "sc://")):
        with _extra("spark"):
            return Spark(settings)
    if "psycopg2" in library:
        raise InputError("con is a connection of psycopg2. Give one of psycopg 3, or its address as db.")
    return DuckDB(settings)


@contextmanager
def _extra(name: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        advice = f"In seqmine's folder, run: pip install '.[{name}]'"
        raise InputError(f"{name.title()} needs more packages ({error}). {advice}") from None
