"""Any source as the rows that a time-series macro reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from seqmine_sql.core.quoting import identifier
from seqmine_sql.errors import InputError
from seqmine_sql.input import Reading, Relation, read_table, with_time
from seqmine_sql.input.relation import folded
from seqmine_sql.runtime.run import Run

# The names of the time and the value on their way to the macro, which no id column has.
TIME, VALUE = "__ts_time", "__ts_value"


@dataclass(frozen=True)
class SeriesColumns:
    """Without `id_col` the id is the column `id`; with no such column, or `id_col=[]`, all is one series."""

    id_col: str | Sequence[str] | None = None
    time_col: str = "time"
    value_col: str = "value"
    decimal_mark: str | None = None
    time_zone: str | None = None

    @property
    def id_cols(self) -> list[str] | None:
        if self.id_col is None:
            return None
        return list(self.id_col) if isinstance(self.id_col, list | tuple) else [str(self.id_col)]


def read_series(run: Run, source: Any, columns: SeriesColumns, reading: Reading) -> str:
    """A select of the id columns, TIME and VALUE."""
    ids = columns.id_cols
    table = read_table(run, source, reading, expected=[*(ids or ()), columns.time_col, columns.value_col])
    if ids is None:
        ids = ["id"] if "id" in map(folded, table.columns) else []
    selected = [f"{table.column(name, 'id_col')} as {identifier(name)}" for name in ids]
    selected.append(f"{table.column(columns.time_col, 'time_col')} as {TIME}")
    selected.append(f"{_plain_values(run, table, columns)} as {VALUE}")
    timed = with_time(run, table, columns.time_col, reading)
    return f"select {', '.join(selected)} from {timed.sql} as source"


def _plain_values(run: Run, table: Relation, columns: SeriesColumns) -> str:
    """The value column, with text such as 1.234,5 made plain. The whole column settles the marks."""
    name, mark = table.name(columns.value_col, "value_col"), columns.decimal_mark
    column = identifier(name)
    if mark not in (None, "point", "comma"):
        raise InputError("decimal_mark must be point or comma.")
    if table.columns[name] != "VARCHAR":
        return column
    commas_are_likely = mark or (table.origin and table.origin.may_have_decimal_commas)
    any_comma = f"select bool_or(contains({column}, ',')) from {table.sql} as source"
    if not commas_are_likely and not run.value(any_comma):
        return column

    [(point, comma, either)] = run.engine.fetch(
        run.script("timeseries/marks.sql", table=table, column=column)
    )
    mark = mark or ("point" if point else "comma" if comma else None)
    if mark is None and either:
        raise InputError(
            f"The value {table.cite(name, either)} could have a decimal mark or a thousands mark. "
            "Pass --decimal-mark point or --decimal-mark comma."
        )
    if misfit := point if mark == "comma" else comma:
        raise InputError(f"The value {table.cite(name, misfit)} is not written with a decimal {mark}.")
    # A text that fits neither way keeps its marks, so that the macro refuses it.
    thousands = r"\." if mark == "comma" else ","
    grouped = rf"regexp_matches({column}, '^\s*[+-]?\d{{1,3}}({thousands}\d{{3}})+([^\d{thousands}]|$)')"
    ungrouped = f"if({grouped}, replace({column}, '{thousands[-1]}', ''), {column})"
    return f"replace({ungrouped}, ',', '.')" if mark == "comma" else ungrouped
