"""Python objects as sources: data frames, Arrow data, relations, our own tables and lists of rows."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import duckdb

from seqmine_sql.engines.duckdb import DuckDB, ResourceError, input_errors
from seqmine_sql.errors import InputError, RunError
from seqmine_sql.output.formats import ArrowStream, for_parquet
from seqmine_sql.quoting import identifier, literal
from seqmine_sql.run import Run
from seqmine_sql.sources.paths import scratch_file
from seqmine_sql.sources.relation import Relation, Wanted, described, folded, listed, stored
from seqmine_sql.table import Table


def read_object(run: Run, engine: DuckDB, source: Any, wanted: Wanted) -> Relation:
    """Copies the wanted columns, so the object is read once and may change or go afterwards."""
    with input_errors(f"Cannot read the {type(source).__name__}"):
        if isinstance(source, Table):
            source = source.to_duckdb()
        elif isinstance(source, list | tuple | Mapping):
            source = _relation_of(engine, _as_columns(source, wanted.expected), wanted)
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
            return stored(run, f"select {', '.join(map(identifier, columns))} from {name}")
        finally:
            engine.drop(name, "view")


def _frame(source: Any, wanted: Wanted) -> Any:
    library = {kind.__module__.partition(".")[0] for kind in type(source).__mro__}
    if "pandas" in library and hasattr(source, "columns"):
        return _pandas_frame(source, wanted)
    if "polars" in library and hasattr(source, "lazy"):
        import polars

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


def _pandas_frame(frame: Any, wanted: Wanted) -> Any:
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = (frame.reset_index(levels) if levels else frame).rename(columns=str)
    frame = frame[_kept(frame.columns, wanted)].copy(deep=False)
    # DuckDB types a column of objects by a sample, and then turns a late "007" into 7, or 1.5 into 2.
    for name, kind in frame.dtypes.items():
        if str(kind) == "object":
            kinds = set(map(type, frame[name].dropna()))
            if len(kinds) > 1 and (str in kinds or not any(hasattr(kind, "__len__") for kind in kinds)):
                frame[name] = frame[name].map(str, na_action="ignore")
    return frame


def _kept(names: Iterable[str], wanted: Wanted) -> list[str]:
    """DuckDB would rename the second of `Item` and `item`, so that the first answered to both."""
    kept = wanted.among(names)
    for name in wanted.expected:
        if len(twins := [column for column in kept if folded(column) == folded(name)]) > 1:
            raise InputError(f"The columns {listed(twins)} have one name to SQL. Rename or drop all but one.")
    return kept


def _read_foreign(run: Run, engine: DuckDB, relation: duckdb.DuckDBPyRelation, wanted: Wanted) -> Relation:
    """A relation of another database comes over as a file, which evaluates it just once."""
    path = str(scratch_file(engine))
    types = dict(zip(relation.columns, map(str, relation.types), strict=True))
    columns = ", ".join(for_parquet(name, types[name]) for name in wanted.among(types))
    engine.call(lambda _: relation.project(columns).write_parquet(path))
    return described(run, f"read_parquet({literal(path)}, hive_partitioning = false)")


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


def _relation_of(engine: DuckDB, columns: dict[str, list[Any]], wanted: Wanted) -> duckdb.DuckDBPyRelation:
    names = _kept(columns, wanted)
    for name in names:
        # DuckDB would cast them to one type, and so merge 7 and "007".
        kinds = _kinds(columns[name])
        if len(kinds) > 1 and "str" in kinds:
            raise InputError(f"The column {name!r} mixes values of the types {listed(sorted(kinds))}.")
    select = "select " + ", ".join(f"unnest(${n}) as {identifier(name)}" for n, name in enumerate(names, 1))
    return engine.call(lambda con: con.sql(select, params=[columns[name] for name in names]))


def _kinds(value: Any) -> set[str]:
    if isinstance(value, list | tuple):
        return set().union(*map(_kinds, value))
    return set() if value is None else {"str" if isinstance(value, str) else type(value).__name__}
