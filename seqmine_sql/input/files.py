"""Files as sources. Only DuckDB reads them."""

import re
from pathlib import Path

from seqmine_sql.core.paths import format_of
from seqmine_sql.core.quoting import identifier
from seqmine_sql.core.text import listed
from seqmine_sql.engines.base import input_errors
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.errors import InputError, RunError
from seqmine_sql.input.paths import File, prepare
from seqmine_sql.input.relation import Reading, Relation, Wanted, described, stored
from seqmine_sql.input.spmf import read_spmf
from seqmine_sql.runtime.run import Run


def file_format(paths: list[Path], reading: Reading) -> str:
    """`paths` is empty for standard input."""
    if reading.input_format is not None:
        form = format_of(f"file.{reading.input_format}")
        if form is None:
            raise InputError(
                f"input_format is {reading.input_format!r}, not csv, tsv, parquet, json or spmf."
            )
        return form
    forms = {format_of(path) or "csv" for path in paths} or {"csv"}
    if len(forms) > 1:
        raise InputError(f"The files are of several formats ({listed(sorted(forms))}). Narrow the glob.")
    return forms.pop()


def read_files(run: Run, engine: DuckDB, paths: list[Path], reading: Reading, wanted: Wanted) -> Relation:
    form = file_format(paths, reading)
    engine.files_read += [path.absolute() for path in paths]
    files = [prepare(engine, path, form, reading.encoding) for path in paths]
    files = files or [prepare(engine, None, form, reading.encoding)]
    if blank := [file for file in files if len(start := file.start(4096)) < 4096 and not start.strip()]:
        # Having no header, these formats are empty when an answer has no patterns.
        if form not in ("json", "spmf") or "pattern" not in wanted.expected:
            raise InputError(f"{blank[0].name} is empty.")
        if blank == files:
            return stored(run, "select cast(null as varchar[][]) as pattern where false")
    if form == "spmf":
        return read_spmf(run, engine, files, patterns="pattern" in wanted.expected)
    if form == "csv":
        from seqmine_sql.input.delimited import read_delimited

        return read_delimited(run, engine, files, wanted)
    with input_errors(f"Cannot read {listed((file.name for file in files), 3)}"):
        if form == "json":
            return _read_json(run, engine, files, wanted)
        return _read_parquet(run, engine, files)


def _read_parquet(run: Run, engine: DuckDB, files: list[File]) -> Relation:
    # By name, or later files would be cast to the first one's types. Partition folders stay text.
    partitions = "hive_types_autocast = false" if len(files) > 1 else "hive_partitioning = false"
    sql = f"read_parquet([{', '.join(file.sql for file in files)}], union_by_name = true, {partitions})"
    engine.rehearse(f"select * from {sql} limit 0")
    return described(run, sql)


def _read_json(run: Run, engine: DuckDB, files: list[File], wanted: Wanted) -> Relation:
    if len({file.gzipped for file in files}) > 1:
        raise InputError("Some of the JSON files are gzipped and some are not. Narrow the glob.")
    found = run.script("input/files/json.sql", files=files, columns=None)
    try:
        engine.rehearse(found)
        types = engine.describe(found)
    except RunError as error:
        if "UTF-8" in str(error):
            raise next((file for file in files if file.name in str(error)), files[0]).not_utf8() from None
        raise
    # DuckDB guesses what text means, and which way round a date is. Text stays text instead.
    guessed = r"^(DATE|TIME[A-Z_ ]*|UUID|JSON|\"NULL\")(?=(\[\])*$)"
    columns = {name: re.sub(guessed, "VARCHAR", types[name]) for name in wanted.among(types)}
    table = stored(run, run.script("input/files/json.sql", files=files, columns=columns))
    # Whole numbers past 64 bits are read as floats, which merges them.
    for name, kind in columns.items():
        if kind == "DOUBLE" and run.value(f"select max(abs({identifier(name)})) >= 2 ** 53 from {table.sql}"):
            columns[name] = "VARCHAR"
    if columns != table.columns:
        table = stored(run, run.script("input/files/json.sql", files=files, columns=columns))
    return table
