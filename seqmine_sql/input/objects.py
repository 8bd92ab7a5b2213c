"""Python objects as sources: data frames, Arrow data, relations, our own tables and lists of rows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import duckdb
lazy import polars

from seqmine_sql.core.quoting import identifier, literal
from seqmine_sql.core.text import listed
from seqmine_sql.engines.base import ResourceError, input_errors, libraries
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.errors import InputError, RunError
from seqmine_sql.input.relation import Relation, Wanted, described, folded, stored
from seqmine_sql.input.values import BASKETS, exact, plain
from seqmine_sql.output.formats import ArrowStream, for_parquet
from seqmine_sql.output.table import Table
from seqmine_sql.runtime.run import Run


def read_object(run: Run, engine: DuckDB, source: Any, wanted: Wanted, input_format: str | None) -> Relation:
    """Copies the wanted columns, so the object is read once and may change or go afterwards."""
    casts: dict[str, str | None] = {}
    with input_errors(f"Cannot read the {type(source).__name__}"):
        if isinstance(source, Table):
            source = source.to_duckdb()
        elif isinstance(source, list | tuple | Mapping):
            if wanted.events and _are_sequences(source, wanted.expected, input_format):
                source = list(_events_of(source))
            source, casts = _relation_of(engine, _as_columns(source, wanted.expected), wanted)
        elif "pandas" in libraries(source) and hasattr(source, "columns"):
            source, casts = _pandas_frame(source, wanted)
        elif not isinstance(source, duckdb.DuckDBPyRelation):
            source = _frame(source, wanted)

        name = run.new_name("frame")
        try:
            engine.call(lambda con: con.register(name, source))
        except RunError as error:
            if isinstance(error, ResourceError) or not isinstance(source, duckdb.DuckDBPyRelation):
                raise
            return _read_foreign(run, engine, source, wanted)
        try:
            columns = wanted.among(described(run, name).columns)
            cells = (_cell(column, casts.get(column)) for column in columns)
            return stored(run, f"select {', '.join(cells)} from {name}")
        finally:
            engine.drop(name, "view")


def _cell(name: str, cast: str | None) -> str:
    return f"cast({identifier(name)} as {cast}) as {identifier(name)}" if cast else identifier(name)


def _frame(source: Any, wanted: Wanted) -> Any:
    library = libraries(source)
    if "polars" in library and hasattr(source, "lazy"):
        names = _kept(source.collect_schema().names(), wanted)
        # As a bare stream, since DuckDB's own way with Polars needs pyarrow.
        return ArrowStream(source.lazy().select(polars.selectors.by_name(names)).collect())
    if "pyarrow" in library or hasattr(source, "__arrow_c_stream__"):
        _kept(getattr(getattr(source, "schema", None), "names", ()), wanted)
        return source
    raise InputError(
        f"A {type(source).__name__} is not a source. Give a path, a table's name, a data frame, "
        "a DuckDB relation or a list of rows."
    )


def _pandas_frame(frame: Any, wanted: Wanted) -> tuple[Any, dict[str, str | None]]:
    """Also gives the true types of the columns that had to become text."""
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = (frame.reset_index(levels) if levels else frame).rename(columns=str)
    frame = frame[_kept(frame.columns, wanted)].copy(deep=False)
    casts: dict[str, str | None] = {}
    needed = set(map(folded, wanted.expected))
    for name, kind in frame.dtypes.items():
        column = frame[name]
        if str(kind) == "object":
            frame[name], casts[name] = _objects(name, column, needed=folded(name) in needed)
        elif str(kind).startswith("datetime64[ns, ") and column.dt.nanosecond.any():
            # DuckDB would keep only the microseconds.
            frame[name] = (column.dt.tz_convert(None).astype(str) + "+00").where(column.notna(), None)
            casts[name] = "timestamptz_ns"
    return frame, casts


def _objects(name: str, column: Any, *, needed: bool) -> tuple[Any, str | None]:
    """DuckDB types a column of objects by a sample, and then turns a late "007" into 7, or 1.5 into 2."""
    kinds = set(map(type, column.dropna()))
    baskets = {kind for kind in kinds if issubclass(kind, BASKETS) or kind.__name__ == "ndarray"}
    if needed and baskets and baskets != kinds:
        raise InputError(f"The column {name!r} mixes lists or sets with single values.")
    if len(kinds) > 1 and (str in kinds or not any(hasattr(kind, "__len__") for kind in kinds)):
        return column.map(_as_text, na_action="ignore"), None
    if not needed or kinds <= {str} or [kind.__name__ for kind in kinds] == ["ndarray"]:
        return column, None
    values, cast = exact(name, column.where(column.notna(), None).tolist())
    return type(column)(values, index=column.index, dtype=object), cast


def _as_text(value: Any) -> str:
    """1 and 1.0 are one value."""
    number = plain(value)
    return str(int(number) if isinstance(number, float) and number.is_integer() else value)


def _kept(names: Iterable[str], wanted: Wanted) -> list[str]:
    """DuckDB would rename the second of `Item` and `item`, so that the first answered to both."""
    kept = wanted.among(names)
    for name in wanted.expected:
        if len(twins := [column for column in kept if folded(column) == folded(name)]) > 1:
            raise InputError(f"The columns {listed(twins)} have one name to SQL. Rename or drop all but one.")
    return kept


def _read_foreign(run: Run, engine: DuckDB, relation: duckdb.DuckDBPyRelation, wanted: Wanted) -> Relation:
    """A relation of another database comes over as a file, which evaluates it just once."""
    path = str(engine.scratch_file())
    types = dict(zip(relation.columns, map(str, relation.types), strict=True))
    columns = ", ".join(for_parquet(name, types[name]) for name in wanted.among(types))
    engine.call(lambda _: relation.project(columns).write_parquet(path))
    return described(run, f"read_parquet({literal(path)}, hive_partitioning = false)")


def _are_sequences(source: Any, expected: Sequence[str], input_format: str | None) -> bool:
    if input_format not in (None, "rows", "sequences"):
        raise InputError(f"input_format is {input_format!r}, but a list holds 'rows' or 'sequences'.")
    fits = len(expected) == 3 and not isinstance(source, Mapping)
    if input_format == "sequences" and not fits:
        raise InputError(f"Only a list holds sequences, and they cannot fill the columns {listed(expected)}.")
    if input_format or not (fits and source and all(isinstance(entry, list) for entry in source)):
        return input_format == "sequences"
    if all(len(entry) == 3 for entry in source):
        raise InputError(
            f"These lists could be rows of ({listed(expected)}), or sequences of three steps. "
            'Pass input_format="rows" or input_format="sequences".'
        )
    return True


def _events_of(sequences: Iterable[Any]) -> Iterator[tuple[int, int, Any]]:
    """Ids and times count from 1. An empty sequence or basket has a row without an item."""
    for number, sequence in enumerate(sequences, 1):
        if isinstance(sequence, set | frozenset) or not isinstance(steps := plain(sequence), list):
            raise InputError(f"Sequence {number} is {sequence!r}, but must be a list of items or baskets.")
        for time, step in enumerate(steps or [None], 1):
            for item in (step or [None]) if isinstance(step, list) else [step]:
                if isinstance(item, list):
                    raise InputError(f"Sequence {number} has a basket within a basket: {step!r}")
                yield number, time, item


def _as_columns(rows: Any, expected: Sequence[str]) -> dict[str, list[Any]]:
    """Takes a dict of columns, or a list of dicts, or of tuples in the order of `expected`."""
    if isinstance(rows, Mapping):
        lists = [values for values in rows.values() if isinstance(values, list | tuple)]
        if len(lists) < len(rows) or len({len(values) for values in lists}) != 1:
            raise InputError("A dict as a source must map each column's name to a list, all of one length.")
        return {str(name): list(values) for name, values in rows.items()}
    if rows and all(isinstance(row, Mapping) for row in rows):
        names = dict.fromkeys(name for row in rows for name in row)
        return {str(name): [row.get(name) for row in rows] for name in names}
    if len(expected) == 1:
        rows = [row if isinstance(row, tuple) and len(row) == 1 else (row,) for row in rows]
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list | tuple) or len(row) != len(expected):
            raise InputError(
                f"Row {number} is {row!r}, but rows must be dicts, or tuples of ({listed(expected)})."
            )
    return {name: [row[position] for row in rows] for position, name in enumerate(expected)}


def _relation_of(
    engine: DuckDB, columns: dict[str, list[Any]], wanted: Wanted
) -> tuple[duckdb.DuckDBPyRelation, dict[str, str | None]]:
    kept = {name: exact(name, columns[name]) for name in _kept(columns, wanted)}
    select = "select " + ", ".join(f"unnest(${n}) as {identifier(name)}" for n, name in enumerate(kept, 1))
    relation = engine.call(lambda con: con.sql(select, params=[column.values for column in kept.values()]))
    return relation, {name: column.cast for name, column in kept.items()}
