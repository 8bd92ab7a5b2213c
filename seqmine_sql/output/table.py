"""An answer that stays in the engine until it is fetched, written or saved."""

import os
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any, Self

import duckdb
lazy import pandas
lazy import polars
lazy import pyarrow

from seqmine_sql.core.quoting import identifier
from seqmine_sql.core.secrets import discreet
from seqmine_sql.engines.turns import UNASKED
from seqmine_sql.errors import InputError, SeqmineError
from seqmine_sql.output import files
from seqmine_sql.output.formats import ArrowStream, Rows, is_nested
from seqmine_sql.runtime.run import Run

_ROWS_IN_REPR = 10


class Table:
    """Owns the run that made it. `name` is its work table; `order` is an `order by` list.

    Columns whose names start with two underscores serve the order only, and are never shown.
    `close()`, a `with` block or garbage collection releases it.
    """

    def __init__(self, run: Run, name: str, order: str) -> None:
        self._run, self._name, self._order = run, name, order
        self._release = weakref.finalize(self, _abandon, run)
        self._length = run.rows[name]
        described = run.engine.describe(f"select * from {run.t[name]}")
        self._all_types = {column: _true_type(run, column, kind) for column, kind in described.items()}
        self._types = {name: kind for name, kind in self._all_types.items() if not name.startswith("__")}
        self._fetched: Rows | None = None
        self.columns = list(self._types)
        run.engine.rest()

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.to_dicts())

    def to_dicts(self) -> list[dict[str, Any]]:
        """The rows, in order, as plain Python values."""
        rows = self._rows()
        return [dict(zip(self.columns, row, strict=True)) for row in rows.engine.fetch(rows.select)]

    def to_pandas(self) -> pandas.DataFrame:
        rows = self._rows()
        frame = rows.engine.call(lambda con: con.sql(rows.select).df())
        # DuckDB gives arrays of arrays, which can be neither compared nor passed back as a pattern.
        for name in (name for name, kind in self._types.items() if is_nested(kind)):
            values = rows.engine.fetch(replace(rows, types={name: self._types[name]}).select)
            frame[name] = pandas.Series([value for (value,) in values], dtype=object)
        return frame

    def to_polars(self) -> polars.DataFrame:
        rows = self._rows()
        return rows.engine.call(lambda con: polars.DataFrame(ArrowStream(con.sql(rows.select))))

    def to_arrow(self) -> pyarrow.Table:
        rows = self._rows()
        return rows.engine.call(lambda con: con.sql(rows.select).to_arrow_table())

    def to_duckdb(self) -> duckdb.DuckDBPyRelation:
        """A lazy relation, which keeps this table from being collected. So do those derived from it."""
        rows = self._rows()
        relation = rows.engine.call(lambda con: con.sql(rows.select))
        weakref.finalize(relation, lambda held: None, self)
        return relation

    def write(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Write a file, whole or not at all. By default its extension gives the format."""
        files.write(self._rows(), path, format)

    def show(self, format: str = "table") -> None:
        """Print every row."""
        files.show(self._rows(), files.format_for("", format))

    def save(self, table: str, replace: bool = False) -> None:
        """Keep the rows as a table of the database that the run used."""
        select = self._select()
        with saving_as(table):
            self._run.engine.save(select, table, replace)

    def sql(self) -> str:
        """The query that gives the rows, on the connection that the run used."""
        return self._run.engine.native(self._select())

    def _replay_sql(self) -> str:
        """The same as the end of the run's trace, where it refuses if a source has changed."""
        engine = self._run.engine
        assert engine.replay
        return engine.native(self._select(engine.replay.guarded(self._run.t[self._name])))

    def _select(self, source: str | None = None) -> str:
        if not self._release.alive:
            raise InputError(f"This {type(self).__name__} is closed. Fetch, write or save it before that.")
        engine, table = self._run.engine, self._run.t[self._name]
        if engine.rolled_back(table):
            raise InputError(
                f"This {type(self).__name__} is gone: the transaction that made it was rolled back. "
                "Fetch or write it before the rollback, or make it outside the transaction."
            )
        return (
            f"select {', '.join(map(identifier, self.columns))} from {source or table} order by {self._order}"
        )

    def _rows(self) -> Rows:
        self._select()
        if self._fetched is None:
            place = self._run.engine.in_duckdb(self._run.t[self._name], self._all_types)
            self._fetched = Rows(*self._run.resources.enter_context(place), self._order, self._types)
        return self._fetched

    def __repr__(self) -> str:
        title = f"<{type(self).__name__}: {len(self):,} row{'' if len(self) == 1 else 's'}"
        if not self._release.alive:
            return f"{title}, closed>"
        top = f"(select * from {self._run.t[self._name]} order by {self._order} limit {_ROWS_IN_REPR})"
        try:
            with UNASKED.set(True):
                self._select()  # a failed query would abort the caller's transaction
                with self._run.engine.in_duckdb(top, self._all_types) as place:
                    text = files.as_text(Rows(*place, self._order, self._types), "table")
        except SeqmineError:  # as when the connection is closed, or busy with a query of the caller's
            return f"{title}>"
        more = f"... and {len(self) - _ROWS_IN_REPR:,} more" if len(self) > _ROWS_IN_REPR else ""
        return f"{title}>\n{text}{more}".rstrip("\n")

    def close(self) -> None:
        if self._release.detach():
            self._run.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def saving_as(table: str) -> AbstractContextManager[None]:
    """Checks the name of a table to save, which errors within repeat only if it can be no address."""
    if not isinstance(table, str) or not table.strip() or "\0" in table:
        raise InputError(f"{table!r} is not a table's name.")
    return discreet(table, "The table cannot be saved.")


def _abandon(run: Run) -> None:
    with UNASKED.set(True):
        run.close()


def _true_type(run: Run, column: str, kind: str) -> str:
    """Of a pattern or an id of several columns, where the engine holds those as JSON."""
    if kind != "JSON" or not run.engine.nests_as_json:
        return kind
    if column == "id":
        fields = (f"{identifier(name)} {part}" for name, part in run.variables["id_fields"].items())
        return f"STRUCT({', '.join(fields)})" if run.variables["id_fields"] else kind
    return f"{run.variables['item_type']}{'[]' if column == 'consequent' else '[][]'}"
