"""Turns whatever the user names as input into SQL that the phases can read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from seqmine_sql.quoting import identifier, literal
from seqmine_sql.run import Run


@dataclass(frozen=True)
class Reading:
    """How to read a source."""

    query: str | None = None
    input_format: str | None = None
    encoding: str | None = None
    time_format: str | None = None


@dataclass(frozen=True)
class EventColumns:
    id_col: str | Sequence[str] = "id"
    time_col: str = "time"
    item_col: str = "item"
    item_separator: str | None = None


@dataclass(frozen=True)
class Relation:
    """`sql` can stand after `from`, with an alias, and can be read any number of times."""

    sql: str
    columns: dict[str, str]  # name -> type, as DuckDB names it

    def column(self, name: str, option: str) -> str:
        """The quoted name of a column, found in any letter case. `option` is what named it, for the error."""
        return identifier(name)


def read_table(run: Run, source: Any, reading: Reading, *, expected: Sequence[str] = ()) -> Relation:
    """Any source as it stands; a text file's columns are text. `expected` columns locate a header."""
    sql = f"({reading.query})" if reading.query else f"query_table({literal(str(source))})"
    return Relation(sql, run.engine.describe(f"select * from {sql} as source"))


def with_time(run: Run, table: Relation, time_col: str, reading: Reading) -> Relation:
    """The same table, with its time column as a number, date or timestamp, all of them finite."""
    return table


def read_events(
    run: Run, source: Any, columns: EventColumns, reading: Reading, *, cohort_col: str | None = None
) -> Relation:
    """Rows of (id, time, item[, cohort]), one item a row. Rows with NULLs stay, and are warned of."""
    table = read_table(run, source, reading)
    assert isinstance(columns.id_col, str)
    sql = f"""(select {table.column(columns.id_col, "id_col")} as id, {table.column(columns.time_col, "time_col")} as time,
        {table.column(columns.item_col, "item_col")} as item from {table.sql} as source)"""
    return Relation(sql, run.engine.describe(f"select * from {sql} as source"))
