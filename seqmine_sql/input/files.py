"""Files as sources. Only DuckDB reads them."""

from pathlib import Path

from seqmine_sql.core.keywords import Options
from seqmine_sql.core.paths import format_of
from seqmine_sql.core.text import listed
from seqmine_sql.engines.base import input_errors
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.errors import InputError
from seqmine_sql.input.delimited import read_delimited
from seqmine_sql.input.json import read_json
from seqmine_sql.input.parquet import read_parquet, refuse_lakes
from seqmine_sql.input.paths import prepare
from seqmine_sql.input.relation import Relation, Wanted, stored
from seqmine_sql.input.spmf import read_spmf
from seqmine_sql.runtime.run import Run

# Each takes (run, engine, files, wanted). core/paths.py has the extensions that name the formats.
_READERS = frozendict(csv=read_delimited, json=read_json, parquet=read_parquet, spmf=read_spmf)


def file_format(paths: list[Path], reading: Options) -> str:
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


def read_files(run: Run, engine: DuckDB, paths: list[Path], reading: Options, wanted: Wanted) -> Relation:
    # Before the formats are compared, since a glob over such a table also finds its log.
    if reading.input_format == "parquet" or "parquet" in map(format_of, paths):
        refuse_lakes(engine, paths)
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
    with input_errors(f"Cannot read {listed((file.name for file in files), 3)}"):
        return _READERS[form](run, engine, files, wanted)
