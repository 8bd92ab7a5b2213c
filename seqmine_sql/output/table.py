"""An answer that stays in the engine until it is fetched, written or saved."""

import os
import weakref
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from seqmine_sql.core.quoting import identifier
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.engines.warehouse import Warehouse
from seqmine_sql.errors import InputError, SeqmineError
from seqmine_sql.output import files, saving
from seqmine_sql.output.formats import ArrowStream, Rows, is_nested
from seqmine_sql.runtime.run import Run

if TYPE_CHECKING:
    import duckdb
    import pandas
    import polars
    import pyarrow

_ROWS_IN_REPR = 10


class Table:
    """Owns the run that made it. `name` is its work table; `order` is an `order by` list.

    Columns whose names start with two underscores serve the order only, and are never shown.
    `close()`, a `with` block or garbage collection releases it.
    """

    def __init__(self, run: Run, name: str, order: str) -> None:
        self._run, self._name, self._order = run, name, order
        self._release = weakref.finalize(self, run.close)
        self._length = run.rows[name]
        described = run.engine.describe(f"select * from {run.t[name]}")
        self._all_types = {column: _true_type(run, column, kind) for column, kind in described.items()}
        self._types = {name: kind for name, kind in self._all_types.items() if not name.startswith("__")}
        self._local: DuckDB | None = None
        self._fetched: Rows | None = None
        self.columns = list(self._types)
        if isinstance(run.engine, DuckDB):
            run.engine.release_file()

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.to_dicts())

    def to_dicts(self) -> list[dict[str, Any]]:
        """The rows, in order, as plain Python values."""
        rows = self._rows()
        return [dict(zip(self.columns, row, strict=True)) for row in rows.engine.fetch(rows.select)]

    def to_pandas(self) -> pandas.DataFrame:
        import pandas

        rows = self._rows()
        frame = rows.engine.call(lambda con: con.sql(rows.select).df())
        # DuckDB gives arrays of arrays, which can be neither compared nor passed back as a pattern.
        for name in (name for name, kind in self._types.items() if is_nested(kind)):
            values = rows.engine.fetch(replace(rows, types={name: self._types[name]}).select)
            frame[name] = pandas.Series([value for (value,) in values], dtype=object)
        return frame

    def to_polars(self) -> polars.DataFrame:
        import polars

        rows = self._rows()
        return rows.engine.call(lambda con: polars.DataFrame(ArrowStream(con.sql(rows.select))))

    def to_arrow(self) -> pyarrow.Table:
        rows = self._rows()
        return rows.engine.call(lambda con: con.sql(rows.select).to_arrow_table())

    def to_duckdb(self) -> duckdb.DuckDBPyRelation:
        """A lazy relation, good for as long as this table is open."""
        rows = self._rows()
        return rows.engine.call(lambda con: con.sql(rows.select))

    def write(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Write a file, whole or not at all. By default its extension gives the format."""
        files.write(self._rows(), path, format)

    def show(self, format: str = "table") -> None:
        """Print every row."""
        files.show(self._rows(), files.format_for("", format))

    def save(self, table: str, replace: bool = False) -> None:
        """Keep the rows as a table of the database that the run used."""
        if isinstance(engine := self._run.engine, Warehouse):
            engine.save(self._select(), saving.check_name(table), replace)
        else:
            saving.save(self._rows(), table, replace)

    def sql(self) -> str:
        """The query that gives the rows, on the connection that the run used."""
        return self._run.engine.native(self._select())

    def _select(self) -> str:
        if not self._release.alive:
            raise InputError(f"This {type(self).__name__} is closed. Fetch, write or save it before that.")
        engine, table = self._run.engine, self._run.t[self._name]
        if engine.rolled_back(table):
            raise InputError(
                f"This {type(self).__name__} is gone: the transaction that made it was rolled back. "
                "Fetch or write it before the rollback, or make it outside the transaction."
            )
        return f"select {', '.join(map(identifier, self.columns))} from {table} order by {self._order}"

    def _rows(self) -> Rows:
        self._select()
        self._fetched = self._fetched or self._in_duckdb(self._run.t[self._name])
        return self._fetched

    def _in_duckdb(self, table: str) -> Rows:
        """Every way out is DuckDB's, so another engine's rows are first copied to a local one."""
        engine = self._run.engine
        if isinstance(engine, Warehouse):
            self._local = self._local or self._run.resources.enter_context(closing(DuckDB(engine.local())))
            self._local.files_read, copy = engine.files_read, self._run.new_name("copy")
            engine.download(f"select * from {table} as answer", self._all_types, self._local, copy)
            engine, table = self._local, copy
        assert isinstance(engine, DuckDB)
        return Rows(engine, table, self._order, self._types)

    def __repr__(self) -> str:
        title = f"<{type(self).__name__}: {len(self):,} row{'' if len(self) == 1 else 's'}"
        if not self._release.alive:
            return f"{title}, closed>"
        try:
            self._select()  # a failed query would abort the caller's transaction
            top = f"(select * from {self._run.t[self._name]} order by {self._order} limit {_ROWS_IN_REPR})"
            text = files.as_text(self._in_duckdb(top), "table")
        except SeqmineError:  # as when the caller has closed the connection
            return f"{title}>"
        more = f"... and {len(self) - _ROWS_IN_REPR:,} more" if len(self) > _ROWS_IN_REPR else ""
        return f"{title}>\n{text}{more}".rstrip("\n")

    def close(self) -> None:
        self._release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _true_type(run: Run, column: str, kind: str) -> str:
    """Postgres holds patterns and ids of several columns as JSON, which does not say what it is of."""
    if kind != "JSON" or run.engine.name != "postgres":
        return kind
    if column == "id":
        fields = (f"{identifier(name)} {part}" for name, part in run.variables["id_fields"].items())
        return f"STRUCT({', '.join(fields)})" if run.variables["id_fields"] else kind
    return f"{run.variables['item_type']}{'[]' if column == 'consequent' else '[][]'}"
