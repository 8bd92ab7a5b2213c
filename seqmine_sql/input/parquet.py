"""Parquet files, which are read in place."""

import glob
import os
import re
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

from seqmine_sql.core.quoting import literal
from seqmine_sql.core.secrets import shown
from seqmine_sql.core.templates import exports
from seqmine_sql.engines.base import input_errors
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.engines.warehouse import Warehouse
from seqmine_sql.errors import InputError
from seqmine_sql.input.faults import ask, refuse, texts
from seqmine_sql.input.paths import File
from seqmine_sql.input.relation import Relation, Wanted, described, folded
from seqmine_sql.runtime.run import Run


def read_parquet(run: Run, engine: DuckDB, files: list[File], wanted: Wanted) -> Relation:
    # By name, or later files would be cast to the first one's types. Partition folders stay text.
    partitions = "hive_types_autocast = false" if len(files) > 1 else "hive_partitioning = false"
    sql = f"read_parquet([{', '.join(file.sql for file in files)}], union_by_name = true, {partitions})"
    engine.rehearse(f"select * from {sql} limit 0")
    refuse_misfits(engine, [file.path for file in files], wanted.expected)
    return described(run, sql)


def refuse_misfits(engine: DuckDB, paths: Sequence[Path], expected: Sequence[str]) -> None:
    """Each file must have the expected columns once, with types that merge exactly."""
    globs = texts(glob.escape(str(path.absolute())) for path in paths)
    refuse(engine, exports("input/files/parquet.sql").parquet_faults(globs, texts(expected)))


def refuse_lakes(engine: DuckDB, paths: Sequence[Path]) -> None:
    """No file may lie in a Delta or an Iceberg table."""
    folders = {os.path.join(above, "") for path in paths for above in path.resolve().parents}
    if not ask(engine, "select current_setting('enable_external_access')")[0][0]:
        allowed = tuple(ask(engine, "select current_setting('allowed_directories')")[0][0])
        folders = {folder for folder in folders if folder.startswith(allowed)}
    rules = exports("input/files/faults.sql")
    refuse(engine, rules.lake_faults(rules.logs_in(texts(map(glob.escape, folders)))))


def refuse_held(engine: Warehouse, source: str | os.PathLike[str], expected: Sequence[str]) -> None:
    """The same checks of files that Spark reads, which may be out of DuckDB's reach."""
    with input_errors("Cannot read the Parquet source"):
        rules, files = exports("input/files/faults.sql"), engine.list_files(source)
    paths = [Path.from_uri(file) for file in files if file.startswith("file:")]
    with closing(DuckDB(engine.local())) as here:
        if os.path.isdir(source):
            refuse_lakes(here, [Path(source, "*")])
        if paths and all(path.is_file() for path in paths):
            refuse_lakes(here, paths)
            with input_errors("Cannot read the Parquet source"):
                refuse_misfits(here, paths, expected)
            return
        # No table lies within a partition, and there may be thousands of those.
        tops = {re.sub(r"(?<=/)([^/]*=.*|[^/]*)$", "", unquote(file)) for file in files}
        folders = {top[: slash.end()] for top in tops for slash in re.finditer(r"(?<![:/])/", top)}
        logs = [
            found for folder in folders for log in rules.LOGS for found in engine.list_files(folder + log)
        ]
        refuse(here, rules.lake_faults(f"unnest({texts(map(shown, logs))})"))
        if len(files) > 1:
            with input_errors("Cannot read the Parquet source"):
                schemas = engine.schemas(files, set(map(folded, expected)))
            _refuse_differences(here, {shown(file): types for file, types in schemas.items()}, expected)


def _refuse_differences(here: DuckDB, schemas: dict[str, dict[str, str]], expected: Sequence[str]) -> None:
    """Spark reads every file by the types of one. Without their statistics, only integers are sure to mix."""
    if not schemas:
        return
    headers = ", ".join(f"({literal(file)}, {texts(types)})" for file, types in schemas.items())
    faults = exports("input/files/faults.sql").column_faults
    refuse(here, faults(f"(values {headers}) as headers(file, names)", texts(expected)))
    for wanted in expected:
        kinds = {
            re.sub(r"\b(tiny|small|big)?int\b", "int", kind): f"{kind} in {file}"
            for file, types in schemas.items()
            for name, kind in types.items()
            if folded(name) == folded(wanted)
        }
        if len(kinds) > 1:
            found = ", but ".join(kinds.values())
            raise InputError(f"The column {wanted!r} is {found}. Cast it to one type in a query or a view.")
