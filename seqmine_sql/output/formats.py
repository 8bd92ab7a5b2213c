"""Each output format as one `copy` statement, so that no row passes through Python."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from seqmine_sql.core.quoting import identifier
from seqmine_sql.core.templates import exports, render
from seqmine_sql.core.text import printable
from seqmine_sql.core.types import INTEGER
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.errors import InputError

FORMATS = ("table", "csv", "tsv", "json", "spmf", "parquet")
_NUMBER = rf"{INTEGER}|FLOAT|DOUBLE|DECIMAL\(.*\)"
_WIDEST_PADDING = 100  # a longer cell pushes its neighbours aside; it is never cut


@dataclass(frozen=True)
class Rows:
    """An answer's rows in the engine."""

    engine: DuckDB
    table: str
    order: str
    types: dict[str, str]  # of the columns that are shown

    @property
    def select(self) -> str:
        return f"select {', '.join(map(identifier, self.types))} from {self.table} order by {self.order}"


@dataclass(frozen=True)
class ArrowStream:
    """Shows only an object's Arrow C stream, which DuckDB and Polars exchange without pyarrow."""

    source: Any

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.source.__arrow_c_stream__(requested_schema)


def is_nested(kind: str) -> bool:
    return kind.endswith("]") or kind.startswith(("STRUCT", "MAP", "TUPLE"))


def for_parquet(name: str, kind: str) -> str:
    """A column for a select list. Parquet would get 128-bit integers as floats."""
    exact = re.sub(r"\bU?HUGEINT\b", "DECIMAL(38,0)", kind)
    return identifier(name) if exact == kind else f"cast({identifier(name)} as {exact}) as {identifier(name)}"


def copy(rows: Rows, form: str, path: Path, *, gzipped: bool = False) -> None:
    with _layout(rows, form) as (select, header):
        options = {"form": form, "header": header, "path": str(path), "gzipped": gzipped}
        rows.engine.fetch(render("output/copy.sql", select=select, **options))


@contextmanager
def _layout(rows: Rows, form: str) -> Iterator[tuple[str, bool]]:
    """The query to copy, and whether the names of its columns are written."""
    if form == "table":
        yield _as_table(rows), True
    elif form == "spmf":
        with _as_spmf(rows) as layout:
            yield layout
    elif form == "parquet":
        yield (
            f"select {', '.join(for_parquet(*column) for column in rows.types.items())} from ({rows.select})",
            True,
        )
    elif form == "json":
        yield str(exports("output/json.sql").json_rows(rows)), True
    else:
        yield (
            render(
                "output/csv.sql", rows=rows, nested=[n for n, kind in rows.types.items() if is_nested(kind)]
            ),
            True,
        )


def _as_table(rows: Rows) -> str:
    # The label says all that the pattern does.
    names = [name for name in rows.types if name != "pattern" or "label" not in rows.types]
    columns: list[dict[str, Any]] = [
        {
            "name": name,
            "right": bool(re.fullmatch(_NUMBER, rows.types[name])),
            "rounded": rows.types[name] in ("FLOAT", "DOUBLE")
            and name not in ("id", "time", "item", "cohort"),
        }
        for name in names
    ]
    widths = rows.engine.fetch(render("output/widths.sql", rows=rows, columns=columns))[0]
    titles = []
    for column, width in zip(columns, widths, strict=True):
        title = printable(column["name"])
        column["width"] = max(len(title), min(width or 0, _WIDEST_PADDING))
        titles.append(title.rjust(column["width"]) if column["right"] else title.ljust(column["width"]))
    heading = "  ".join(titles).rstrip() + "\n" + "  ".join("-" * column["width"] for column in columns)
    return render("output/table.sql", rows=rows, columns=columns, heading=heading)


@contextmanager
def _as_spmf(rows: Rows) -> Iterator[tuple[str, bool]]:
    """SPMF's items are whole numbers from 0. Any others are numbered, through an enum of their names."""
    if not ({"label", "support_count"} <= set(rows.types) and rows.types.get("pattern", "").endswith("[][]")):
        raise InputError(
            "The spmf format is for patterns with their counts. Use table, csv, json or parquet."
        )
    engine = rows.engine
    whole = re.fullmatch(rf"({INTEGER})\[\]\[\]", rows.types["pattern"])
    if whole and engine.fetch(render("output/spmf_fits.sql", rows=rows))[0][0]:
        yield render("output/spmf.sql", rows=rows, numbering=None, heading=None), False
        return
    numbering = f"{rows.table}_items"
    try:
        engine.fetch(render("output/spmf_items.sql", rows=rows, numbering=numbering))
        names = engine.fetch(f"select enum_range(cast(null as {numbering}))")[0][0]
        lines = [f"@ITEM={number}={_item_name(name)}" for number, name in enumerate(names, 1)]
        heading = "\n".join(["@CONVERTED_FROM_TEXT", *lines])
        yield render("output/spmf.sql", rows=rows, numbering=numbering, heading=heading), True
    finally:
        engine.drop(numbering, "type")


def _item_name(name: str) -> str:
    survives = name.isprintable() and name == name.strip() and not name.startswith('"')
    return name if survives else json.dumps(name)
