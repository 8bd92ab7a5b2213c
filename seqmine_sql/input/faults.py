"""Puts the questions of sql/input/files/, which the macros ask too."""

from collections.abc import Iterable

from seqmine_sql.core.quoting import literal
from seqmine_sql.engines.base import Row
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.errors import InputError


def texts(values: Iterable[object]) -> str:
    """SQL for a list of text."""
    return f"cast([{', '.join(literal(str(value)) for value in values)}] as varchar[])"


def ask(engine: DuckDB, select: str) -> list[Row]:
    """Left out of the run's trace, since it may quote a file's rows."""
    return engine.call(lambda con: con.execute(select).fetchall())


def refuse(engine: DuckDB, faults: str) -> None:
    """Raises the first message that a query gives."""
    if fault := ask(engine, f"select min(fault) from ({faults}) as faults(fault)")[0][0]:
        raise InputError(fault)
